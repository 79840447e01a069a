# A second scheduler, for pods that name it. It may bind any pod, so it lives apart from Wenban's namespace.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kube-system
resources: [account.yaml, deployment.yaml]
images:
  # The cluster's own version.
  - {name: registry.k8s.io/kube-scheduler, newTag: v1.34.3}
configMapGenerator:
  - name: wenban-training-scheduler
    files: [config.yaml]
