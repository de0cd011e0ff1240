# Replicas of the HTTP service. The autoscaler sets their number.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: skoga-api
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: skoga-api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: skoga-api }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "3000" }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than the pause before the stop, plus SKOGA_DRAIN_TIMEOUT_MS.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: api
          image: skoga
          args: [serve]
          ports:
            - { name: http, containerPort: 3000 }
          envFrom:
            - configMapRef: { name: skoga }
          env:
            - name: REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: skoga, key: REDIS_PASSWORD } }
            - name: SKOGA_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@skoga-redis:6379
            - name: SKOGA_API_KEY
              valueFrom: { secretKeyRef: { name: skoga, key: SKOGA_API_KEY } }
            - name: SKOGA_ADMIN_KEY
              valueFrom: { secretKeyRef: { name: skoga, key: SKOGA_ADMIN_KEY } }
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
          # A pod is sent requests for a moment after it is told to stop.
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: skoga-api
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: skoga-api }
  minReplicas: 2
  maxReplicas: 32
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: v1
kind: Service
metadata:
  name: skoga
spec:
  selector: { app.kubernetes.io/name: skoga-api }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skoga-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: skoga-api }
