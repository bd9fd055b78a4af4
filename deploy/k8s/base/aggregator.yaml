apiVersion: apps/v1
kind: Deployment
metadata:
  name: aggregator
spec:
  replicas: 1
  # The volume attaches to one node at a time. The broker keeps the events meanwhile.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: aggregator}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: aggregator
        ai-evals/fleet: member
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: ai-evals
          args: [aggregator, --listen=0.0.0.0:8080, --results=/data/results, --history=/data/history]
          envFrom:
            - configMapRef: {name: fleet}
          env:
            - name: AI_EVALS_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats, key: password}
          ports:
            - {name: http, containerPort: 8080}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: results}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: results
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 50Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: aggregator
spec:
  selector: {app.kubernetes.io/name: aggregator}
  ports:
    - {name: http, port: 8080}
