# Gives each worker an NVIDIA GPU. The cluster needs NVIDIA's device plugin.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: crowdgauge-worker}
      spec:
        template:
          spec:
            tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
            containers:
              - name: worker
                image: crowdgauge-cuda
                # A whole GPU can be timed.
                env: [{name: CROWDGAUGE_CAPACITY, $patch: delete}]
                resources:
                  requests: {cpu: "4", memory: 4Gi, nvidia.com/gpu: 1}
                  limits: {memory: 16Gi, nvidia.com/gpu: 1}
