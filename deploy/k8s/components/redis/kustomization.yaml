# Queues jobs in Redis. NATS stays, for results, bundles and limits.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [redis.yaml]
configMapGenerator:
  - name: fleet
    behavior: merge
    literals:
      - AI_EVALS_REDIS=redis://redis:6379/0
patches:
  - target: {kind: Deployment, name: aggregator|worker-.*}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: AI_EVALS_REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: redis, key: password}}}
  - target: {kind: CronJob, name: nightly}
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/env/-
        value: {name: AI_EVALS_REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: redis, key: password}}}
