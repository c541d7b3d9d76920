{{/* Short enough for a StatefulSet's revision label, with "-coordinator" after it. */}}
{{- define "agent-qa.name" -}}
{{ .Release.Name | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "agent-qa.coordinator" -}}
{{ include "agent-qa.name" . }}-coordinator
{{- end }}

{{- define "agent-qa.host" -}}
{{ include "agent-qa.coordinator" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{- define "agent-qa.tlsSecret" -}}
{{ .Values.tls.secretName | default (print (include "agent-qa.name" .) "-tls") }}
{{- end }}

{{- define "agent-qa.tokensSecret" -}}
{{ .Values.tokens.secretName | default (print (include "agent-qa.name" .) "-tokens") }}
{{- end }}

{{/* These two take a list: the root, and coordinator or agent. */}}
{{- define "agent-qa.labels" -}}
app.kubernetes.io/name: agent-qa
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "agent-qa.image" -}}
{{- $root := first . -}}
{{ with $root.Values.image.registry }}{{ . }}/{{ end -}}
agent-qa-{{ last . }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}
{{- end }}

{{/* Takes a list: the root, and the coordinator's or a pool's values. */}}
{{- define "agent-qa.pod" -}}
automountServiceAccountToken: false
# A Service named agent-qa would set variables that look like ours.
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.image.pullSecrets }}
{{ pick (last .) "nodeSelector" "tolerations" "affinity" | toYaml }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- define "agent-qa.unprivileged" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
{{- end }}

{{/* Every pool, with what it leaves unsaid taken from `agents`. */}}
{{- define "agent-qa.pools" -}}
{{- $pools := dict }}
{{- range $name, $own := .Values.pools }}
{{- $_ := set $pools $name (mergeOverwrite (deepCopy $.Values.agents) $own) }}
{{- end }}
{{- toJson $pools }}
{{- end }}
