# docs/kubernetes.md explains these. values.schema.json refuses a key that is not here.

image:
  # Where you pushed agent-qa-coordinator and agent-qa-agent, such as registry.example.com/qa.
  registry: ""
  tag: "" # By default the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

# "[::]" in a cluster that has only IPv6.
listenHost: 0.0.0.0

tls:
  # A Secret with tls.crt and tls.key. If empty, the chart makes one and keeps it.
  secretName: ""
  # The key in it that agents trust.
  authorityKey: ca.crt
  # More names for the certificate that the chart makes.
  hosts: []

tokens:
  # A Secret with sealing.key, agent.token and any other ROLE[-LABEL][.PROJECT].token. If empty,
  # the chart makes one, with admin.token and submit.token too, and keeps it.
  secretName: ""

coordinator:
  publicUrl: "" # Where people reach the dashboard, for links in reports.
  keepFor: 30d
  # Old runs go to stay under this. Keep it well below the volume's size, unless evidence is in S3.
  maxSize: 15Gi
  volume: # For the store, unless that is in PostgreSQL.
    size: 20Gi
    storageClass: "" # Block storage, not a network file system.
  postgres:
    url: "" # postgresql://USER@HOST/DATABASE?sslmode=verify-full&sslrootcert=…
    secretName: "" # With `password`. Its other keys are files in /run/agent-qa/postgres.
    replicas: 2
    # A ReadWriteMany claim that the replicas share for evidence, unless that is in S3.
    sharedClaim: ""
  service:
    type: ClusterIP
    annotations: {}
  s3:
    url: "" # https://HOST/BUCKET/PREFIX
    region: us-east-1
    secretName: "" # With AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
  args: []
  resources:
    requests: { cpu: 500m, memory: 256Mi }
    limits: { memory: 1Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Each pool is a Deployment, and may set any key of `agents`. Set one to null to remove it.
pools:
  default: {}

agents:
  replicas: 2
  labels: {} # For `run --require`. Every agent also has pool=NAME.
  slots: 0 # 0 is one for each core and GiB of the limits.
  resources:
    requests: { cpu: "2", memory: 3Gi }
    limits: { cpu: "2", memory: 3Gi }
  sharedMemory: 1Gi # What is used of it counts towards the memory limit.
  drainSeconds: 120 # How long running tests may go on when a pod is told to stop.
  # pod: Landlock confines browsers and hooks. nested: they have user namespaces instead.
  sandbox: pod
  tokenKey: agent.token
  maxUnavailable: 25% # The disruption budget.
  autoscaling: # Needs KEDA, `slots`, and a Prometheus that scrapes the coordinator.
    enabled: false
    prometheusUrl: ""
    minReplicas: 0
    maxReplicas: 10
    idleSeconds: 300 # How long demand must stay low before pods go.
  image: "" # One of your own, for plugins or more runtimes.
  args: []
  env: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the coordinator besides agents. Empty is anyone.
  clients: []
  # NetworkPolicy egress rules for agents, besides DNS and the coordinator. Empty is anywhere
  # but link-local addresses, where clouds serve a node's credentials.
  agentEgress: []

serviceMonitor:
  enabled: false
  labels: {}
  interval: 15s
