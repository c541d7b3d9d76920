{{- range $poolName, $pool := include "agent-qa.pools" . | fromJson }}
{{- $name := print (include "agent-qa.name" $) "-" $poolName }}
{{- $labels := printf "%s\nagent-qa/pool: %q" (include "agent-qa.labels" (list $ "agent")) $poolName }}
{{- $nested := eq $pool.sandbox "nested" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  {{- if not $pool.autoscaling.enabled }}
  replicas: {{ $pool.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations: {{ toJson $pool.podAnnotations }}
    spec:
      {{- include "agent-qa.pod" (list $ $pool) | nindent 6 }}
      {{- if $nested }}
      hostUsers: false
      {{- end }}
      # The rest is for closing browsers and sending the last results.
      terminationGracePeriodSeconds: {{ add $pool.drainSeconds 15 }}
      containers:
        - name: agent
          image: {{ $pool.image | default (include "agent-qa.image" (list $ "agent")) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - agent
            - --http={{ $.Values.listenHost }}:3474
            - --grace={{ int $pool.drainSeconds }}s
            - --log-format=json
            - --label=pool={{ $poolName }}
            {{- range $key, $value := $pool.labels }}
            - {{ print "--label=" $key "=" $value | quote }}
            {{- end }}
            {{- with $pool.slots }}
            - --slots={{ . }}
            {{- end }}
            {{- range $pool.args }}
            - {{ quote . }}
            {{- end }}
          env:
            - { name: AGENT_QA_COORDINATOR, value: "{{ include "agent-qa.host" $ }}:3472" }
            - { name: AGENT_QA_TLS_CA, value: /run/agent-qa/ca.crt }
            - { name: AGENT_QA_TOKEN_FILE, value: /run/agent-qa/agent.token }
            {{- if $nested }}
            - { name: AGENT_QA_BROWSER_PATH, value: chromium-headless-shell }
            - { name: AGENT_QA_CONFINE_BROWSERS, value: "false" }
            {{- end }}
            {{- range $pool.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - { name: health, containerPort: 3474 }
          livenessProbe:
            httpGet: { path: /healthz, port: health }
            timeoutSeconds: 5
            failureThreshold: 6
          # A rollout stops at agents that cannot join the coordinator.
          readinessProbe:
            httpGet: { path: /readyz, port: health }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $pool.resources }}
          securityContext:
            {{- include "agent-qa.unprivileged" $ | nindent 12 }}
            {{- if $nested }}
            procMount: Unmasked
            seccompProfile: { type: Unconfined }
            appArmorProfile: { type: Unconfined }
            {{- end }}
          volumeMounts:
            - { name: home, mountPath: /home/agent-qa }
            - { name: tmp, mountPath: /tmp }
            - { name: shared-memory, mountPath: /dev/shm }
            - { name: credentials, mountPath: /run/agent-qa, readOnly: true }
      volumes:
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - name: shared-memory
          emptyDir: { medium: Memory, sizeLimit: {{ quote $pool.sharedMemory }} }
        - name: credentials
          projected:
            sources:
              - secret:
                  name: {{ include "agent-qa.tlsSecret" $ }}
                  items: [{ key: {{ quote $.Values.tls.authorityKey }}, path: ca.crt }]
              - secret:
                  name: {{ include "agent-qa.tokensSecret" $ }}
                  items: [{ key: {{ quote $pool.tokenKey }}, path: agent.token }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  maxUnavailable: {{ $pool.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $labels | nindent 6 }}
{{- end }}
