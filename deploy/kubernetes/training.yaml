# Trains every part that has data. To run it now: kubectl -n wenban create job now --from=cronjob/train
apiVersion: batch/v1
kind: CronJob
metadata:
  name: train
spec:
  # Twice a week: a model is deleted six days after a ticket or letter that it learnt from.
  schedule: "0 2 * * 0,3"
  timeZone: Asia/Shanghai
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      activeDeadlineSeconds: 43200
      template:
        spec:
          restartPolicy: Never
          schedulerName: wenban-training
          tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
          # Variables made from a service's name could pass for WENBAN_* settings.
          enableServiceLinks: false
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          volumes:
            - {name: shared, persistentVolumeClaim: {claimName: shared}}
            - {name: home, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
          containers:
            - name: train
              image: wenban-train
              args: [train]
              envFrom: [configMapRef: {name: settings}, secretRef: {name: services}]
              volumeMounts:
                - {name: shared, mountPath: /srv/wenban}
                - {name: home, mountPath: /var/lib/wenban}
                - {name: tmp, mountPath: /tmp}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              # In a cluster without GPUs, take the GPU out, and the same command trains on the CPU.
              resources:
                requests: {cpu: 4, memory: 8Gi}
                limits: {memory: 12Gi, nvidia.com/gpu: 1}
