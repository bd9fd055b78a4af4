apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../template]
nameSuffix: -replies
labels:
  - {pairs: {ai-evals/surface: replies}, includeSelectors: true}
patches:
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/scaleTargetRef/name, value: worker-replies}
      - {op: replace, path: /spec/triggers/0/metadata/valueLocation, value: surfaces.replies.backlog}
