# `kubectl apply -k deploy/kubernetes`, once the two .env files are made. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: crowdgauge
resources:
  - namespace.yaml
  - redis.yaml
  - api.yaml
  - worker.yaml
  # - ingress.yaml
# components: [gpu]

# Your builds of the Dockerfile's two targets.
images:
  - {name: crowdgauge, newName: registry.example/crowdgauge, newTag: 0.1.0}
  - {name: crowdgauge-cuda, newName: registry.example/crowdgauge, newTag: 0.1.0-cuda}

secretGenerator:
  # REDIS_PASSWORD, in letters and digits.
  - {name: crowdgauge-redis, envs: [redis.env]}
  # CROWDGAUGE_ADMIN_TOKEN, and any other variable for the APIs.
  - {name: crowdgauge-api, envs: [api.env]}
  # With CROWDGAUGE_SITE=/site/site.yaml in api.env:
  # - {name: crowdgauge-site, files: [site.yaml]}

configMapGenerator:
  - {name: crowdgauge-redis, files: [start-redis.sh]}
