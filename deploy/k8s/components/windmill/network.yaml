apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgres
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: postgres}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [windmill, windmill-worker]}
      ports:
        - port: 5432
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-postgres
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [windmill, windmill-worker]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: postgres}
      ports:
        - port: 5432
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: windmill
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: windmill}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [worker, nightly, windmill-workspace]}
      ports:
        - port: 8000
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-windmill
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [worker, nightly, windmill-workspace]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: windmill}
      ports:
        - port: 8000
---
# A case's HTTP stub listens in our worker, on a port that the kernel picks from this range.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stubs
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: worker}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: windmill-worker}
      ports:
        - {port: 32768, endPort: 60999}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-stubs
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: windmill-worker}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: worker}
      ports:
        - {port: 32768, endPort: 60999}
