# Workers of the page queue. A backlog keeps their cores busy, and so the autoscaler adds more.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: skoga-worker
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: skoga-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: skoga-worker }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "3000" }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than SKOGA_DRAIN_TIMEOUT_MS.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: skoga
          args: [worker]
          ports:
            - { name: http, containerPort: 3000 }
          envFrom:
            - configMapRef: { name: skoga }
          env:
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: skoga, key: REDIS_PASSWORD } }
            - name: SKOGA_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@skoga-redis:6379
          # The memory limit allows for the largest page on every thread. A CPU limit would only throttle.
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { memory: 3Gi }
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: skoga-worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: skoga-worker }
  minReplicas: 2
  maxReplicas: 32
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
