{{- if .Values.serviceMonitor.enabled }}
{{- $labels := include "agent-qa.labels" (list . "coordinator") }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "agent-qa.coordinator" . }}
  labels: {{ merge (fromYaml $labels) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  endpoints:
    - port: https
      scheme: https
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      tlsConfig:
        serverName: {{ include "agent-qa.host" . }}
        ca:
          secret:
            name: {{ include "agent-qa.tlsSecret" . }}
            key: {{ .Values.tls.authorityKey }}
{{- end }}
