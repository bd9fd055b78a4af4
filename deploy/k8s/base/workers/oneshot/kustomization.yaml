apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../template]
nameSuffix: -oneshot
labels:
  - {pairs: {ai-evals/surface: oneshot}, includeSelectors: true}
patches:
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/scaleTargetRef/name, value: worker-oneshot}
      - {op: replace, path: /spec/triggers/0/metadata/valueLocation, value: surfaces.oneshot.backlog}
