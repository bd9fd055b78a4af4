# Windmill's image keeps its Python runtimes under /tmp/windmill and writes beside them. A volume there would hide them,
# so these two have a root file system that can be written.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: windmill
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: windmill}
  template:
    metadata:
      labels: {app.kubernetes.io/name: windmill}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: main
          image: ghcr.io/windmill-labs/windmill
          env:
            - {name: MODE, value: server}
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: windmill, key: database-password}
            - name: DATABASE_URL
              value: postgres://postgres:$(PASSWORD)@postgres:5432/windmill?sslmode=disable
            - name: SUPERADMIN_SECRET
              valueFrom:
                secretKeyRef: {name: windmill, key: token}
          ports:
            - {name: http, containerPort: 8000}
          # The first start migrates the database.
          startupProbe:
            httpGet: {path: /api/version, port: http}
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /api/version, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /api/version, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: windmill
spec:
  selector: {app.kubernetes.io/name: windmill}
  ports:
    - {name: http, port: 8000}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: windmill-worker
spec:
  # Each runs one job at a time.
  replicas: 8
  selector:
    matchLabels: {app.kubernetes.io/name: windmill-worker}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: windmill-worker
        ai-evals/internet: https
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 120
      containers:
        - name: main
          image: ghcr.io/windmill-labs/windmill
          env:
            - {name: MODE, value: worker}
            - {name: WORKER_GROUP, value: default}
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: windmill, key: database-password}
            - name: DATABASE_URL
              value: postgres://postgres:$(PASSWORD)@postgres:5432/windmill?sslmode=disable
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: false
            capabilities: {drop: [ALL]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: windmill-workspace
spec:
  # A Job cannot be changed, so it makes way for the next apply.
  ttlSecondsAfterFinished: 60
  backoffLimit: 10
  template:
    metadata:
      labels: {app.kubernetes.io/name: windmill-workspace}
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
      restartPolicy: Never
      containers:
        - name: main
          image: ai-evals
          args: [bash, /etc/windmill/workspace.sh]
          envFrom:
            - configMapRef: {name: windmill}
          env:
            - name: WINDMILL_TOKEN
              valueFrom:
                secretKeyRef: {name: windmill, key: token}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: script, mountPath: /etc/windmill, readOnly: true}
      volumes:
        - name: script
          configMap: {name: windmill-workspace}
