apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 1
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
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
        - name: worker
          image: wenban-train
          args: [worker]
          envFrom: [configMapRef: {name: settings}, secretRef: {name: services}]
          volumeMounts:
            - {name: shared, mountPath: /srv/wenban}
            - {name: home, mountPath: /var/lib/wenban}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # A run that an admin starts from the Models page trains here, on the CPU.
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 8Gi}
