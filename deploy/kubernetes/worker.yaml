# A StatefulSet, so that a pod's successor finds the minutes that it had not yet stored.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: crowdgauge-worker}
spec:
  replicas: 2
  podManagementPolicy: Parallel
  serviceName: crowdgauge-worker
  selector: {matchLabels: {app: crowdgauge-worker}}
  template:
    metadata: {labels: {app: crowdgauge-worker}}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app: crowdgauge-worker}}
      terminationGracePeriodSeconds: 15
      containers:
        - name: worker
          image: crowdgauge
          args: [worker]
          env:
            - name: REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: crowdgauge-redis, key: REDIS_PASSWORD}}
            - name: CROWDGAUGE_REDIS_URL
              value: redis+sentinel://:$(REDIS_PASSWORD)@crowdgauge-redis-0,crowdgauge-redis-1,crowdgauge-redis-2/crowdgauge/0?sentinel_password=$(REDIS_PASSWORD)
            - {name: CROWDGAUGE_HEALTH_HOST, value: 0.0.0.0}
            - {name: CROWDGAUGE_HEALTH_PORT, value: "8001"}
            # Frames a second, for the CPU requested below. Left out, it would be the whole node's.
            - {name: CROWDGAUGE_CAPACITY, value: "20"}
          ports: [{name: health, containerPort: 8001}]
          # The port opens once the model is loaded.
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 4
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - {name: tmp, emptyDir: {}}
        # Teaching passes pictures between processes through shared memory.
        - {name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: crowdgauge-worker}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: crowdgauge-worker}}
