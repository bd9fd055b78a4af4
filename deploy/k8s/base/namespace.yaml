apiVersion: v1
kind: Namespace
metadata:
  name: ai-evals
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Enforcement refuses only pods. This one speaks up when a Deployment is applied.
    pod-security.kubernetes.io/warn: restricted
