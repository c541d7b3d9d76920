# Sets STORED to yes if the API has the task TASK_NUMBER, with the title NEW_TITLE.
# Bash makes the request itself, so that the demo needs nothing else installed.
set -eu
address=${APP_URL#http://}
exec 3<>"/dev/tcp/${address%:*}/${address#*:}"
printf 'GET /api/tasks/%s HTTP/1.0\r\n\r\n' "$TASK_NUMBER" >&3
if grep -qF "\"title\":\"$NEW_TITLE\"" <&3; then stored=yes; else stored=no; fi
echo "STORED=$stored" >/tmp/agent-qa.env
