# See docs/deployment.md. PostgreSQL, Redis and Neo4j are named in the secret `services`, which you create.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wenban
resources: [namespace.yaml, shared.yaml, web.yaml, ingress.yaml, worker.yaml, training.yaml]
images:
  - {name: wenban, newName: registry.example/wenban, newTag: 0.1.0}
  - {name: wenban-train, newName: registry.example/wenban-train, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    literals:
      - WENBAN_PUBLIC_URL=https://ask.example.gov.cn
      # The addresses of the ingress controller's pods.
      - WENBAN_TRUSTED_PROXIES=10.244.0.0/16
      - WENBAN_SHARED=/srv/wenban
      - WENBAN_OWN_WORKER=off
      # Training is left to training.yaml, and to the button on the Models page.
      - WENBAN_AUTO_TRAIN=off
      - HF_HOME=/srv/wenban/downloads
