# docs/scaling.md says how to apply it, and how to make the secret `skoga` that it needs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - redis.yaml
  - api.yaml
  - worker.yaml
images:
  # Where you pushed the image.
  - name: skoga
    newName: registry.example/skoga
    newTag: 0.1.0
configMapGenerator:
  # Settings of both the replicas and the workers. A change restarts them.
  - name: skoga
    literals:
      # As many as the cores that a pod requests.
      - SKOGA_WORKERS=2
