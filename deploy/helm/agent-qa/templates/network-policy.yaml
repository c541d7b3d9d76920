{{- if .Values.networkPolicy.enabled }}
{{- $coordinator := include "agent-qa.labels" (list . "coordinator") }}
{{- $agent := include "agent-qa.labels" (list . "agent") }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "agent-qa.coordinator" . }}
  labels: {{- $coordinator | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- $coordinator | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 3472 }]
      from:
        - podSelector:
            matchLabels: {{- $agent | nindent 14 }}
    - ports: [{ port: 3472 }, { port: 3473 }]
      {{- with .Values.networkPolicy.clients }}
      from: {{ toJson . }}
      {{- end }}
---
# Nothing dials an agent. Probes come from its node, which no policy stops.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "agent-qa.name" . }}-agents
  labels: {{- $agent | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- $agent | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports: [{ port: 3472 }]
      to:
        - podSelector:
            matchLabels: {{- $coordinator | nindent 14 }}
    {{- with .Values.networkPolicy.agentEgress }}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    # Some network plugins never match a pod by its address. The last exception is AWS's metadata.
    - to:
        - namespaceSelector: {}
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
        - ipBlock: { cidr: "::/0", except: ["fe80::/10", "fd00:ec2::254/128"] }
    {{- end }}
{{- end }}
