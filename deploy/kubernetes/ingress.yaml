# The controller must pass WebSockets and uploads of 20 MB, and set X-Forwarded-For and X-Forwarded-Proto.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  tls:
    - {hosts: [ask.example.gov.cn], secretName: tls}
  rules:
    - host: ask.example.gov.cn
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: web, port: {name: http}}
