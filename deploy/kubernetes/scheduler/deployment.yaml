apiVersion: apps/v1
kind: Deployment
metadata:
  name: wenban-training-scheduler
spec:
  # There is no election, so never two at once.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: wenban-training-scheduler}
  template:
    metadata:
      labels: {app: wenban-training-scheduler}
    spec:
      serviceAccountName: wenban-training-scheduler
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - {name: config, configMap: {name: wenban-training-scheduler}}
      containers:
        - name: scheduler
          image: registry.k8s.io/kube-scheduler
          command: [kube-scheduler, --config=/etc/scheduler/config.yaml, --secure-port=0]
          volumeMounts: [{name: config, mountPath: /etc/scheduler}]
          resources:
            requests: {cpu: 50m, memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
