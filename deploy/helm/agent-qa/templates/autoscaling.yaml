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
  # KEDA removes only the last pod. The others are the HorizontalPodAutoscaler's, which allows an hour.
  cooldownPeriod: {{ int $pool.autoscaling.idleSeconds }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ min 3600 $pool.autoscaling.idleSeconds }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ required (printf "pools.%s: autoscaling needs autoscaling.prometheusUrl" $poolName) $pool.autoscaling.prometheusUrl | quote }}
        query: max(agentqa_pool_demand_slots{pool="{{ $poolName }}",namespace="{{ $.Release.Namespace }}",service="{{ include "agent-qa.coordinator" $ }}"})
        threshold: {{ quote $pool.slots }}
        # Only the leader reports demand. While there is none, the fleet must not look idle.
        ignoreNullValues: "false"
{{- end }}
{{- end }}
