name: agents-bench
description: Test whether a coding agent still follows your AGENTS.md
branding: { icon: check-square, color: green }

inputs:
  agent:
    description: The agent to test. Give its key, such as ANTHROPIC_API_KEY, in the step's env
    default: claude
  model:
    description: The model to ask for
    default: ''
  min-compliance:
    description: The gate's threshold
    default: '0.8'
  budget:
    description: The most dollars to spend
    default: '20'
  artifact:
    description: The name of the artifact that holds the runs. Each job of a matrix needs its own
    default: agents-bench

runs:
  using: composite
  steps:
    - name: Refuse a fork's pull request
      if: (github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository) || (github.event.workflow_run && github.event.workflow_run.head_repository.full_name != github.repository)
      shell: bash
      run: |
        echo "::error::agents-bench would hand the agent's key to code from a fork. Skip this job for forks."
        exit 1

    - name: Set up the sandbox
      shell: bash
      run: |
        command -v bwrap >/dev/null || { sudo apt-get update -q && sudo apt-get install -qy bubblewrap; }
        # Ubuntu's AppArmor denies the user namespaces that bubblewrap is built on.
        if [ "$(sysctl -n kernel.apparmor_restrict_unprivileged_userns 2>/dev/null)" = 1 ]; then
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        fi

    - name: Install agents-bench and the agent
      shell: bash
      env:
        PACKAGE: ${{ github.action_path }}
        AGENT: ${{ inputs.agent }}
      run: |
        if [ -d "$PACKAGE" ]; then (cd "$PACKAGE" && npm ci); fi
        packages=("$PACKAGE")
        for agent in ${AGENT//,/ }; do
          case $agent in
            claude) packages+=(@anthropic-ai/claude-code) ;;
            codex) packages+=(@openai/codex) ;;
            opencode) packages+=(opencode-ai) ;;
            gemini) packages+=(@google/gemini-cli) ;;
            copilot) packages+=(@github/copilot) ;;
          esac
        done
        npm install --global "${packages[@]}"

    - name: Fetch earlier runs
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        ARTIFACT: ${{ inputs.artifact }}
        BRANCH: ${{ github.event.repository.default_branch || github.ref_name }}
      run: |
        # Never from a pull request, whose author could have made the artifact up.
        trusted='.[] | select(.event == "push" or .event == "schedule" or .event == "workflow_dispatch") | .databaseId'
        for id in $(gh run list --workflow "$GITHUB_WORKFLOW" --branch "$BRANCH" --status completed --json databaseId,event --jq "$trusted"); do
          if gh run download "$id" --name "$ARTIFACT" --dir .agents-bench/reports; then
            find .agents-bench/reports -mindepth 1 -maxdepth 1 -name '2*' | sort -r | tail -n +100 | xargs -r rm -rf
            exit 0
          fi
        done
        echo "No earlier runs were found."

    - name: Run the gate
      shell: bash
      env:
        AGENT: ${{ inputs.agent }}
        MODEL: ${{ inputs.model }}
        MIN_COMPLIANCE: ${{ inputs.min-compliance }}
        BUDGET: ${{ inputs.budget }}
      run: agents-bench check --agent "$AGENT" ${MODEL:+--model "$MODEL"} --min-compliance "$MIN_COMPLIANCE" --budget "$BUDGET"

    - name: Follow the trend
      if: ${{ !cancelled() }}
      shell: bash
      run: if [ -d .agents-bench/reports/latest ]; then agents-bench trend; fi

    - name: Upload the report and the earlier runs
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: |
          .agents-bench/reports
          !.agents-bench/reports/latest/**
          !.agents-bench/reports/*/snapshots/**
        include-hidden-files: true
        if-no-files-found: ignore
