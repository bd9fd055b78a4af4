apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../template]
nameSuffix: -target
labels:
  - {pairs: {ai-evals/surface: target}, includeSelectors: true}
patches:
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/scaleTargetRef/name, value: worker-target}
      - {op: replace, path: /spec/triggers/0/metadata/valueLocation, value: surfaces.target.backlog}
