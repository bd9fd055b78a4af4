#!/usr/bin/env bash
# Waits for Windmill, and makes the workspace that ai-evals runs in unless it is there.
set -euo pipefail

# post PATH JSON. The token is on no command line.
post() {
  curl --silent --show-error --fail-with-body --max-time 60 --retry 60 --retry-delay 5 --retry-connrefused \
    --header @- --json "$2" "$AI_EVALS_WINDMILL_URL/api/$1" <<<"Authorization: Bearer $WINDMILL_TOKEN"
}

workspace=$(jq -n '{id: env.AI_EVALS_WINDMILL_WORKSPACE, name: env.AI_EVALS_WINDMILL_WORKSPACE}')
exists=$(post workspaces/exists "$workspace")
if [ "$exists" != true ]; then
  post workspaces/create "$workspace"
fi
