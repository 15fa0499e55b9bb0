# Runs the worker on an NVIDIA GPU. It needs NVIDIA's Container Toolkit; see docs/deploy.md.
services:
  worker:
    build: {target: cuda}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
