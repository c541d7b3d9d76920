{{- $name := include "agent-qa.coordinator" . }}
{{- $labels := include "agent-qa.labels" (list . "coordinator") }}
{{- $own := .Values.coordinator }}
{{- $postgres := $own.postgres | default dict }}
{{- if and $postgres.url (not $own.s3.url) (not $postgres.sharedClaim) }}
{{- fail "coordinator.postgres needs coordinator.s3, or a coordinator.postgres.sharedClaim for evidence" }}
{{- end }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{ toJson $own.service.annotations }}
spec:
  type: {{ $own.service.type }}
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: grpc, port: 3472, targetPort: grpc, appProtocol: tls }
    - { name: https, port: 3473, targetPort: https, appProtocol: https }
---
apiVersion: apps/v1
kind: {{ if $postgres.url }}Deployment{{ else }}StatefulSet{{ end }}
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  {{- if $postgres.url }}
  replicas: {{ $postgres.replicas }}
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  {{- else }}
  replicas: 1 # SQLite has one coordinator.
  serviceName: {{ $name }}
  {{- end }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      # The certificate is read at the start, so new names need a new pod.
      annotations: {{ merge (dict "agent-qa/hosts" (join "," .Values.tls.hosts)) $own.podAnnotations | toJson }}
    spec:
      {{- include "agent-qa.pod" (list . $own) | nindent 6 }}
      {{- if $postgres.url }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $labels | nindent 14 }}
        {{- end }}
      {{- end }}
      containers:
        - name: coordinator
          image: {{ include "agent-qa.image" (list . "coordinator") | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - coordinator
            - --listen={{ .Values.listenHost }}:3472
            - --http={{ .Values.listenHost }}:3473
            - --data-dir=/var/lib/agent-qa
            - --key-file=/run/agent-qa/tokens/sealing.key
            - --tokens-dir=/run/agent-qa/tokens
            - --tls-cert=/run/agent-qa/tls/tls.crt
            - --tls-key=/run/agent-qa/tls/tls.key
            - --keep-for={{ $own.keepFor }}
            - --max-size={{ $own.maxSize }}
            - --log-format=json
            - {{ print "--public-url=" ($own.publicUrl | default "https://localhost:3473") | quote }}
            {{- with $own.s3.url }}
            - {{ print "--s3-url=" . | quote }}
            - {{ print "--s3-region=" $own.s3.region | quote }}
            {{- end }}
            {{- with $postgres.url }}
            - {{ print "--store=" . | quote }}
            - --store-password-file=/run/agent-qa/postgres/password
            {{- end }}
            {{- range $poolName, $pool := include "agent-qa.pools" . | fromJson }}
            {{- if $pool.autoscaling.enabled }}
            - --pool={{ $poolName }}={{ mul $pool.slots $pool.autoscaling.maxReplicas }}
            {{- range $key, $value := $pool.labels }}
            - {{ print "--pool-label=" $poolName ":" $key "=" $value | quote }}
            {{- end }}
            {{- end }}
            {{- end }}
            {{- range $own.args }}
            - {{ quote . }}
            {{- end }}
          {{- if $own.s3.url }}
          envFrom:
            - secretRef:
                name: {{ required "coordinator.s3.url needs coordinator.s3.secretName" $own.s3.secretName }}
          {{- end }}
          ports:
            - { name: grpc, containerPort: 3472 }
            - { name: https, containerPort: 3473 }
          # An upgrade may first migrate a large store.
          startupProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            periodSeconds: 1
            failureThreshold: 1800
          livenessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            timeoutSeconds: 5
            failureThreshold: 6
          # Not /readyz: when the disk is too full for new runs, agents must still get through.
          readinessProbe:
            httpGet: { path: {{ if $postgres.url }}/storez{{ else }}/healthz{{ end }}, port: https, scheme: HTTPS }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $own.resources }}
          securityContext: {{- include "agent-qa.unprivileged" . | nindent 12 }}
          volumeMounts:
            - { name: data, mountPath: /var/lib/agent-qa }
            - { name: tmp, mountPath: /tmp }
            - { name: tls, mountPath: /run/agent-qa/tls, readOnly: true }
            - { name: tokens, mountPath: /run/agent-qa/tokens, readOnly: true }
            {{- if $postgres.url }}
            - { name: postgres, mountPath: /run/agent-qa/postgres, readOnly: true }
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        - name: tls
          secret:
            secretName: {{ include "agent-qa.tlsSecret" . }}
            items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }]
        - name: tokens
          secret:
            secretName: {{ include "agent-qa.tokensSecret" . }}
  {{- if $postgres.url }}
        - name: postgres
          secret:
            secretName: {{ required "coordinator.postgres.url needs coordinator.postgres.secretName" $postgres.secretName }}
        - name: data
          {{- with $postgres.sharedClaim }}
          persistentVolumeClaim: { claimName: {{ quote . }} }
          {{- else }}
          emptyDir: {}
          {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  {{- else }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.volume.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ quote $own.volume.size }} }
  {{- end }}
