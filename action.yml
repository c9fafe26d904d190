name: papersift
description: Build a list of papers into a folder that searches it in the visitor's browser
branding:
  icon: search
  color: blue

inputs:
  files:
    description: The lists, one to a line. Each is a file, a folder, or a pattern such as papers/**/*.bib
    required: true
  out:
    description: The folder to write
    default: search
  config:
    description: The settings. By default, papersift.toml beside the first list, or else in the workspace
  model:
    description: A model to rank by meaning with, such as sentence-transformers/all-MiniLM-L6-v2
  flags:
    description: More flags for papersift build, between spaces, such as --map --strict

outputs:
  folder:
    description: The folder that was written
    value: ${{ inputs.out }}

# Inputs reach the shell only as variables, so none of them is ever run as code.
runs:
  using: composite
  steps:
    - name: Name the caches
      id: keys
      shell: bash
      env:
        MODEL: ${{ inputs.model }}
      # hashFiles() sees only the workspace, and the action may lie outside it. Git would read --stdin-paths from the top
      # of a repository that has the action in a subfolder.
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find Cargo.toml Cargo.lock build.rs index.html notices src www/pkg www/palette.css -type f |
          LC_ALL=C sort | xargs git hash-object --no-filters | git hash-object --stdin)
        model=$(git hash-object --stdin <<< "$MODEL")
        printf 'command=%s\nmodel=%s\n' "${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$sources" "$model" >> "$GITHUB_OUTPUT"

    - name: Restore the command
      id: command
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/papersift/command
        key: papersift-command-${{ steps.keys.outputs.command }}

    - name: Compile the command
      if: steps.command.outputs.cache-hit != 'true'
      shell: bash
      # In a copy, since the Cargo workspace and the Rust settings of a repository around the action are not meant for it.
      run: |
        mkdir -p "$RUNNER_TEMP/papersift/source"
        cd "$GITHUB_ACTION_PATH"
        cp -R Cargo.toml Cargo.lock README.md build.rs index.html benches notices src tests www "$RUNNER_TEMP/papersift/source"
        cd "$RUNNER_TEMP/papersift/source"
        cargo install --locked --force --path . --root "$RUNNER_TEMP/papersift/command"

    # At once, so that a list with a mistake in it does not cost a second compilation.
    - name: Keep the command
      if: steps.command.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/papersift/command
        key: ${{ steps.command.outputs.cache-primary-key }}

    - name: Keep the model
      if: inputs.model != ''
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/papersift/models
        key: papersift-model-${{ steps.keys.outputs.model }}

    # A cache cannot be changed, so each run starts from the latest and saves its own.
    - name: Keep the papers' vectors
      if: inputs.model != ''
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/papersift/embeddings
        key: papersift-vectors-${{ steps.keys.outputs.model }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: papersift-vectors-${{ steps.keys.outputs.model }}-

    - name: Build the site
      shell: bash
      env:
        FILES: ${{ inputs.files }}
        OUT: ${{ inputs.out }}
        CONFIG: ${{ inputs.config }}
        MODEL: ${{ inputs.model }}
        FLAGS: ${{ inputs.flags }}
      run: |
        export PAPERSIFT_CACHE="$RUNNER_TEMP/papersift" HF_HUB_CACHE="$RUNNER_TEMP/papersift/models"
        shopt -s globstar 2> /dev/null || true # The bash of macOS has none.
        files=()
        while read -r line; do
          if [ -e "$line" ]; then
            files+=("$line")
          else
            # shellcheck disable=SC2206 # A pattern is expanded, and with no IFS it is not split.
            { IFS='' && files+=($line) && unset IFS; }
          fi
        done <<< "$FILES"
        read -r -a flags <<< "${FLAGS//$'\n'/ }"

        # The report quotes the list, which the runner must not take for its own commands.
        resume=$RANDOM$RANDOM$RANDOM$RANDOM
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT
        "$RUNNER_TEMP/papersift/command/bin/papersift" build "--out=$OUT" ${CONFIG:+"--config=$CONFIG"} \
          ${MODEL:+"--model=$MODEL"} "${flags[@]}" -- "${files[@]}" 2>&1
