# Put in your own name, and the Secret that holds its certificate. The controller must pass
# WebSockets, allow 512 MB bodies, and not keep them on its disk; see docs/deploy.md.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: crowdgauge}
spec:
  tls: [{hosts: [crowd.example.com], secretName: crowdgauge-tls}]
  rules:
    - host: crowd.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: crowdgauge, port: {name: http}}}
