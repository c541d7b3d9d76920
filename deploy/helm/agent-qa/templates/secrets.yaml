{{- /* Each is made once. An upgrade reads it back, and an uninstall leaves it with the volume. */}}
{{- if not .Values.tls.secretName }}
{{- $name := include "agent-qa.tlsSecret" . }}
{{- $hosts := concat (list (include "agent-qa.host" .) "localhost") .Values.tls.hosts }}
{{- $old := lookup "v1" "Secret" .Release.Namespace $name }}
{{- $data := dig "data" dict $old }}
{{- if ne (dig "metadata" "annotations" "agent-qa/hosts" "" $old) (join "," $hosts) }}
{{- /* The authority is kept, so that clients go on trusting a certificate with new names. */}}
{{- $authority := genCA "agent-qa" 3650 }}
{{- if hasKey $data "ca.key" }}
{{- $authority = buildCustomCert (get $data "ca.crt") (get $data "ca.key") }}
{{- end }}
{{- $addresses := list "127.0.0.1" }}
{{- range $hosts }}
{{- if regexMatch "^[0-9.]+$|:" . }}{{ $addresses = append $addresses . }}{{ end }}
{{- end }}
{{- $pair := genSignedCert "agent-qa coordinator" $addresses $hosts 825 $authority }}
{{- $data = dict "ca.crt" (b64enc $authority.Cert) "ca.key" (b64enc $authority.Key) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ $name }}
  labels: {{- include "agent-qa.labels" (list . "coordinator") | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
    agent-qa/hosts: {{ join "," $hosts | quote }}
data: {{- toYaml $data | nindent 2 }}
{{- end }}
{{- if not .Values.tokens.secretName }}
{{- $name := include "agent-qa.tokensSecret" . }}
{{- $data := dig "data" dict (lookup "v1" "Secret" .Release.Namespace $name) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "agent-qa.labels" (list . "coordinator") | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
data:
  {{- range list "sealing.key" "admin.token" "agent.token" "submit.token" }}
  {{ . }}: {{ get $data . | default (randBytes 32 | sha256sum | b64enc) }}
  {{- end }}
{{- end }}
