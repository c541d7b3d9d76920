apiVersion: v2
name: agent-qa
description: A coordinator and pools of agents that run end-to-end tests written in plain English
type: application
version: 1.0.0
appVersion: 1.0.0
kubeVersion: ">=1.27.0-0"
