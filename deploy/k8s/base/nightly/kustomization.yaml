apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [nightly.yaml]
configMapGenerator:
  - name: nightly-script
    files: [nightly.sh]
  # An AI_EVALS_* variable stands for the flag of that name, in the run and in the gate.
  - name: nightly
    literals:
      - PROJECT_REPOSITORY=https://git.example.com/team/evals.git
      - PROJECT_BRANCH=main
      - PROJECT_DIRECTORY=.
      - GIT_USERNAME=x-access-token
      - GIT_AUTHOR_NAME=ai-evals
      - GIT_AUTHOR_EMAIL=ai-evals@example.com
      - WINDMILL_REPOSITORY=
      - WINDMILL_REF=v1.788.0
      - AI_EVALS_SUITE=nightly
      - AI_EVALS_BUDGET=50
      - AI_EVALS_PASS_MARK=0
