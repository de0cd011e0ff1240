# One Redis that keeps models, training jobs and the page queue on a volume. It has no failover.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: skoga-redis
spec:
  serviceName: skoga-redis
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: skoga-redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: skoga-redis }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7-alpine
          # An evicted key would be a lost page or model, so a full Redis refuses new jobs instead.
          args:
            - redis-server
            - --appendonly
            - "yes"
            - --maxmemory
            - 4gb
            - --maxmemory-policy
            - noeviction
            - --requirepass
            - $(REDISCLI_AUTH)
          ports:
            - { name: redis, containerPort: 6379 }
          env:
            - name: REDISCLI_AUTH
              valueFrom: { secretKeyRef: { name: skoga, key: REDIS_PASSWORD } }
          # Twice maxmemory, since rewriting the append-only file forks the process.
          resources:
            requests: { cpu: "1", memory: 8Gi }
            limits: { memory: 8Gi }
          # It listens while it loads its data, and answers PONG only afterwards.
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            exec: { command: [sh, -c, redis-cli ping | grep -q PONG] }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: skoga-redis
spec:
  selector: { app.kubernetes.io/name: skoga-redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
