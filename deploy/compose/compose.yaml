# A small fleet on one machine. In this folder:
#   ../make-secrets secrets coordinator localhost
#   docker compose up --build --detach
name: agent-qa

x-locked-down: &locked-down
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  coordinator:
    <<: *locked-down
    image: agent-qa-coordinator:1.0.0
    build: { context: ../.., dockerfile: deploy/images/Dockerfile, target: coordinator }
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
    # Remove "127.0.0.1:" to let other machines in, and name this one to make-secrets.
    ports: ["127.0.0.1:3472:3472", "127.0.0.1:3473:3473"]
    volumes: ["data:/var/lib/agent-qa"]
    secrets: [tls.crt, tls.key, sealing.key, admin.token, agent.token, submit.token]

  agent:
    <<: *locked-down
    image: agent-qa-agent:1.0.0
    build: { context: ../.., dockerfile: deploy/images/Dockerfile, target: agent }
    command: [agent, --grace=120s]
    environment:
      AGENT_QA_COORDINATOR: coordinator:3472
      AGENT_QA_TLS_CA: /run/secrets/tls.crt
      AGENT_QA_TOKEN_FILE: /run/secrets/agent.token
    secrets: [tls.crt, agent.token]
    depends_on: [coordinator]
    extra_hosts: ["host.docker.internal:host-gateway"]
    shm_size: 1g
    stop_grace_period: 135s
    deploy:
      replicas: 2
      resources:
        limits: { cpus: "2", memory: 3g } # Two slots each.

volumes:
  data:

secrets:
  tls.crt: { file: secrets/tls.crt }
  tls.key: { file: secrets/tls.key }
  sealing.key: { file: secrets/sealing.key }
  admin.token: { file: secrets/admin.token }
  agent.token: { file: secrets/agent.token }
  submit.token: { file: secrets/submit.token }
