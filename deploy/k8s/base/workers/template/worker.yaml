# Each surface's folder names a copy of this, and labels it ai-evals/surface.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  # No `replicas`: that is KEDA's to set, and every apply would undo it.
  selector:
    matchLabels: {app.kubernetes.io/name: worker}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: worker
        ai-evals/fleet: member
        ai-evals/internet: https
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
      # Scaling down picks busy pods too. This covers an attempt's ten minutes and its scoring; keep it over --drain-timeout.
      terminationGracePeriodSeconds: 900
      initContainers:
        # On a node where the sandbox does not work, the pod stops here, and takes no jobs only to end them as errors.
        - name: doctor
          image: ai-evals
          args: [ai-evals, --directory=/etc/ai-evals, doctor]
          envFrom:
            - configMapRef: {name: fleet}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/ai-evals, readOnly: true}
            - {name: home, mountPath: /home/ai-evals}
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: main
          image: ai-evals
          args: [worker, --directory=/etc/ai-evals, --listen=0.0.0.0:8080, --drain-timeout=14m30s]
          envFrom:
            - configMapRef: {name: fleet}
            - secretRef: {name: provider-keys}
          env:
            - name: AI_EVALS_SURFACE
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['ai-evals/surface']"}
            - name: AI_EVALS_CONCURRENCY
              value: "8"
            - name: AI_EVALS_TOTAL_CONCURRENCY
              value: "24"
            - name: AI_EVALS_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: nats, key: password}
          ports:
            - {name: http, containerPort: 8080}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 10
          # No limit on CPU: throttling slows scripts, and one that it holds up past its time limit gets no score.
          resources:
            requests: {cpu: "2", memory: 4Gi, ephemeral-storage: 4Gi}
            limits: {memory: 10Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/ai-evals, readOnly: true}
            - {name: home, mountPath: /home/ai-evals}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: worker-settings}
        - name: home
          emptyDir: {sizeLimit: 4Gi}
        - name: tmp
          emptyDir: {sizeLimit: 16Gi}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef:
    name: worker
  minReplicaCount: 0
  maxReplicaCount: 10
  pollingInterval: 15
  cooldownPeriod: 300
  # While the aggregator is away, a run must still be served.
  fallback: {failureThreshold: 4, replicas: 1, behavior: currentReplicasIfHigher}
  triggers:
    - type: metrics-api
      metricType: AverageValue
      metadata:
        # KEDA asks from its own namespace, so the name includes ours.
        url: http://aggregator.ai-evals.svc:8080/backlog
        valueLocation: surfaces.SURFACE.backlog
        # The backlog counts running jobs too, so this is a pod's AI_EVALS_CONCURRENCY.
        targetValue: "8"
