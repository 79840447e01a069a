apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false}
profiles:
  - schedulerName: wenban-training
    plugins:
      score:
        # With this weight the balance decides, and the other scores only break ties.
        enabled: [{name: NodeResourcesBalancedAllocation, weight: 100}]
    pluginConfig:
      - name: NodeResourcesBalancedAllocation
        args:
          resources: [{name: cpu}, {name: nvidia.com/gpu}]
