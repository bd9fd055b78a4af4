apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: 23 2 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 14400
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 7
  jobTemplate:
    spec:
      # Twenty hours, so that a stuck night does not cost the next.
      activeDeadlineSeconds: 72000
      # The pauses double from 10 s up to 6 minutes, so this outlasts half an hour without NATS or the git host.
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - {type: DisruptionTarget, status: "True"}
          # A verdict or a mistake in the settings would only come out the same again.
          - action: FailJob
            onExitCodes: {operator: In, values: [1, 2, 3, 64]}
      template:
        metadata:
          labels:
            app.kubernetes.io/name: nightly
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
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          containers:
            - name: main
              image: ai-evals
              args: [bash, /etc/nightly/nightly.sh]
              envFrom:
                - configMapRef: {name: fleet}
                - configMapRef: {name: nightly}
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/job-name']"}
                - name: JOB_UID
                  valueFrom:
                    fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}
                - name: AI_EVALS_NATS_PASSWORD
                  valueFrom:
                    secretKeyRef: {name: nats, key: password}
                - name: GIT_TOKEN
                  valueFrom:
                    secretKeyRef: {name: git, key: token}
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 4Gi}
                limits: {memory: 4Gi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: script, mountPath: /etc/nightly, readOnly: true}
                - {name: home, mountPath: /home/ai-evals}
                - {name: tmp, mountPath: /tmp}
          volumes:
            - name: script
              configMap: {name: nightly-script}
            - name: home
              emptyDir: {sizeLimit: 20Gi}
            - name: tmp
              emptyDir: {sizeLimit: 4Gi}
