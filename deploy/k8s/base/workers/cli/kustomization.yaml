apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../template]
nameSuffix: -cli
labels:
  - {pairs: {ai-evals/surface: cli}, includeSelectors: true}
patches:
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/scaleTargetRef/name, value: worker-cli}
      - {op: replace, path: /spec/triggers/0/metadata/valueLocation, value: surfaces.cli.backlog}
      - {op: replace, path: /spec/triggers/0/metadata/targetValue, value: "4"}
  # An agent takes several times the memory of a script.
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: worker
      spec:
        template:
          spec:
            containers:
              - name: main
                env:
                  - {name: AI_EVALS_CONCURRENCY, value: "4"}
                  - {name: AI_EVALS_TOTAL_CONCURRENCY, value: "12"}
                resources:
                  requests: {memory: 8Gi}
                  limits: {memory: 16Gi}
