# Adds PostgreSQL and a second coordinator to compose.yaml. In this folder:
#   ../make-secrets secrets coordinator standby localhost
#   docker compose --file compose.yaml --file postgres.yaml up --build --detach

x-replica: &replica
  command:
    - coordinator
    - --listen=0.0.0.0:3472
    - --http=0.0.0.0:3473
    - --public-url=https://localhost:3473
    - --data-dir=/var/lib/agent-qa
    - --key-file=/run/secrets/sealing.key
    - --tls-cert=/run/secrets/tls.crt
    - --tls-key=/run/secrets/tls.key
    - --tokens-dir=/run/secrets
    - --store=postgresql://agent_qa@postgres/agent_qa
    - --store-password-file=/run/secrets/postgres.password
  secrets: [postgres.password]
  networks: [default, database]
  depends_on:
    postgres: { condition: service_healthy }

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: agent_qa
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres.password
    secrets: [postgres.password]
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [database] # Out of the reach of agents, and so of tests.
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      retries: 60

  coordinator: *replica

  # Whichever of the two starts first leads. They share the volume, for evidence.
  standby:
    <<: *replica
    extends: { file: compose.yaml, service: coordinator }
    ports: !override ["127.0.0.1:3482:3472", "127.0.0.1:3483:3473"]

  agent:
    environment:
      AGENT_QA_COORDINATOR: coordinator:3472,standby:3472

networks:
  database: { internal: true }

volumes:
  database:

secrets:
  postgres.password: { file: secrets/postgres.password }
