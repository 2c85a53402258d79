# Retrains at 02:30 each night, with the image of deploy/Dockerfile; see docs/retraining.md.
# Put retrain.yaml, with the corpora and termbases that it names, at the top of the volume.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: concuerda
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 20Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: concuerda-retrain
spec:
  schedule: "30 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 72000
      backoffLimit: 2
      # A retry resumes a failed run, but cannot mend a refusal or bad input.
      podFailurePolicy:
        rules:
          - action: FailJob
            onExitCodes: {containerName: retrain, operator: In, values: [1, 2]}
      template:
        spec:
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000}
          containers:
            - name: retrain
              image: concuerda:0.1.0 # As you named it in your registry.
              args: [retrain, /data/retrain.yaml, --out, /data/models]
              resources:
                requests: {cpu: "4", memory: 8Gi}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: concuerda}
