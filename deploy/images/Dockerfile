# Two images, from the repository's root:
#   docker build -f deploy/images/Dockerfile --target coordinator -t agent-qa-coordinator:1.0.0 .
#   docker build -f deploy/images/Dockerfile --target agent -t agent-qa-agent:1.0.0 .

FROM debian:12-slim AS package
WORKDIR /source
COPY deploy/install-dependencies deploy/
RUN deploy/install-dependencies build package
COPY . .
RUN make package

FROM debian:12-slim AS coordinator
RUN --mount=from=package,source=/source,target=/source \
    /source/deploy/images/prepare coordinator /source/build/packages/*.deb
USER 10001:10001
WORKDIR /home/agent-qa
VOLUME /var/lib/agent-qa
EXPOSE 3472 3473
ENTRYPOINT ["tini", "--", "agent-qa"]
CMD ["coordinator", "--help"]

FROM debian:12-slim AS agent
RUN --mount=from=package,source=/source,target=/source \
    /source/deploy/images/prepare agent /source/build/packages/*.deb
USER 10001:10001
WORKDIR /home/agent-qa
# Docker's default seccomp profile forbids what Chromium's sandbox needs. Set this empty elsewhere.
ENV AGENT_QA_BROWSER_PATH=/usr/lib/agent-qa/chromium-without-sandbox
ENV AGENT_QA_CONFINE_BROWSERS=true
# Browsers leave orphans, which tini reaps.
ENTRYPOINT ["tini", "--", "agent-qa"]
CMD ["agent"]
