{{- $name := include "agent-qa.coordinator" . }}
{{- $labels := include "agent-qa.labels" (list . "coordinator") }}
{{- $own := .Values.coordinator }}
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
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: 1 # A store has one coordinator.
  serviceName: {{ $name }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      # The certificate is read at the start, so new names need a new pod.
      annotations: {{ merge (dict "agent-qa/hosts" (join "," .Values.tls.hosts)) $own.podAnnotations | toJson }}
    spec:
      {{- include "agent-qa.pod" (list . $own) | nindent 6 }}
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
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $own.resources }}
          securityContext: {{- include "agent-qa.unprivileged" . | nindent 12 }}
          volumeMounts:
            - { name: data, mountPath: /var/lib/agent-qa }
            - { name: tmp, mountPath: /tmp }
            - { name: tls, mountPath: /run/agent-qa/tls, readOnly: true }
            - { name: tokens, mountPath: /run/agent-qa/tokens, readOnly: true }
      volumes:
        - { name: tmp, emptyDir: {} }
        - name: tls
          secret:
            secretName: {{ include "agent-qa.tlsSecret" . }}
            items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }]
        - name: tokens
          secret:
            secretName: {{ include "agent-qa.tokensSecret" . }}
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
