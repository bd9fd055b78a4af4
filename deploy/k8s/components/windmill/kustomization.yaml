# Scores on a Windmill server of the fleet's own. It runs what models wrote, so keep nothing else on it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [postgres.yaml, windmill.yaml, network.yaml]
images:
  - {name: ghcr.io/windmill-labs/windmill, newTag: 1.788.0}
configMapGenerator:
  - name: windmill-workspace
    files: [workspace.sh]
  # Not in `fleet`: a worker's doctor would then wait for Windmill, and the aggregator has no use for it.
  - name: windmill
    literals:
      - AI_EVALS_ENGINE=windmill
      - AI_EVALS_WINDMILL_URL=http://windmill:8000
      - AI_EVALS_WINDMILL_WORKSPACE=ai-evals
patches:
  - target: {kind: Deployment, name: worker-.*}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/envFrom/-
        value: {configMapRef: {name: windmill}}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: WINDMILL_TOKEN, valueFrom: {secretKeyRef: {name: windmill, key: token}}}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: AI_EVALS_WINDMILL_STUB_HOST, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
  - target: {kind: CronJob, name: nightly}
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/envFrom/-
        value: {configMapRef: {name: windmill}}
