apiVersion: apps/v1
kind: Deployment
metadata: {name: crowdgauge-api}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: crowdgauge-api}}
  template:
    metadata: {labels: {app: crowdgauge-api}}
    spec:
      # A link to the Service below would set CROWDGAUGE_PORT to tcp://...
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
          labelSelector: {matchLabels: {app: crowdgauge-api}}
      containers:
        - name: api
          image: crowdgauge
          args: [api]
          envFrom: [{secretRef: {name: crowdgauge-api}}]
          env:
            # Named, so that no pod starts without it and makes up its own.
            - name: CROWDGAUGE_ADMIN_TOKEN
              valueFrom: {secretKeyRef: {name: crowdgauge-api, key: CROWDGAUGE_ADMIN_TOKEN}}
            - name: REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: crowdgauge-redis, key: REDIS_PASSWORD}}
            - name: CROWDGAUGE_REDIS_URL
              value: redis+sentinel://:$(REDIS_PASSWORD)@crowdgauge-redis-0,crowdgauge-redis-1,crowdgauge-redis-2/crowdgauge/0?sentinel_password=$(REDIS_PASSWORD)
          ports: [{name: http, containerPort: 8000}]
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Slower than a failover, which would otherwise take every API out at once.
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 4
          # Time for the Service to stop sending requests here.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: site, mountPath: /site, readOnly: true}
      volumes:
        - {name: tmp, emptyDir: {medium: Memory}}
        - {name: site, secret: {secretName: crowdgauge-site, optional: true}}
---
apiVersion: v1
kind: Service
metadata: {name: crowdgauge}
spec:
  selector: {app: crowdgauge-api}
  ports: [{name: http, port: 8000, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: crowdgauge-api}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: crowdgauge-api}}
