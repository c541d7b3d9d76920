{{- range $poolName, $pool := include "agent-qa.pools" . | fromJson }}
{{- if $pool.autoscaling.enabled }}
{{- if not $pool.slots }}
{{- fail (printf "pools.%s: autoscaling needs `slots`, to turn demand into pods" $poolName) }}
{{- end }}
{{- $name := print (include "agent-qa.name" $) "-" $poolName }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $name }}
  labels: {{- include "agent-qa.labels" (list $ "agent") | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ $name }}
  minReplicaCount: {{ $pool.autoscaling.minReplicas }}
  maxReplicaCount: {{ $pool.autoscaling.maxReplicas }}
  pollingInterval: 10
  cooldownPeriod: {{ int $pool.autoscaling.idleSeconds }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ required (printf "pools.%s: autoscaling needs autoscaling.prometheusUrl" $poolName) $pool.autoscaling.prometheusUrl | quote }}
        query: max(agentqa_demand_slots{namespace="{{ $.Release.Namespace }}",service="{{ include "agent-qa.coordinator" $ }}"})
        threshold: {{ quote $pool.slots }}
        # A coordinator that is restarting must not be taken for an idle one.
        ignoreNullValues: "false"
{{- end }}
{{- end }}
