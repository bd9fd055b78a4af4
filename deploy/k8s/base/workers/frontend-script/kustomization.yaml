apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../template]
nameSuffix: -frontend-script
labels:
  - {pairs: {ai-evals/surface: frontend-script}, includeSelectors: true}
patches:
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/scaleTargetRef/name, value: worker-frontend-script}
      - {op: replace, path: /spec/triggers/0/metadata/valueLocation, value: surfaces.frontend-script.backlog}
