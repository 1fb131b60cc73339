openapi: 3.1.0
info:
  title: VeriFact API
  version: '1'
  description: 'Send a key as `Authorization: Bearer KEY`, and bodies as JSON. Replies
    may gain fields, and lists of values may gain values: ignore what you do not know.'
paths:
  /api/check:
    post:
      operationId: check_and_wait
      description: |-
        Check a claim, a text or an article, and wait for the result.

        A key needs the scope `submit`.
      summary: Check and wait
      tags:
      - Without a key
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuickCheckInput'
            examples:
              Example:
                value:
                  claim: The Eiffel Tower is in Paris.
      security:
      - {}
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Result'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/health:
    get:
      operationId: get_health
      description: Whether the desk is up, which models are loaded, and how much it
        holds.
      summary: Get health
      tags:
      - Without a key
      security:
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/warmup:
    post:
      operationId: warm_up
      description: Load the models now, so that the first check does not wait for
        them.
      summary: Warm up
      tags:
      - Without a key
      security:
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WarmUp'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/checks:
    get:
      operationId: list_checks
      description: |-
        Your checks, the newest first.

        A key needs the scope `read`.
      summary: List checks
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Words that must all appear, in any letter case.
      - in: query
        name: status
        schema:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          minLength: 1
      - in: query
        name: kind
        schema:
          enum:
          - claim
          - text
          - url
          - answer
          type: string
          minLength: 1
      - in: query
        name: label
        schema:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
          minLength: 1
        description: One of its claims has a verdict with this label.
      - in: query
        name: batch_id
        schema:
          type: string
          maxLength: 64
      - in: query
        name: external_id
        schema:
          type: string
          maxLength: 200
      - in: query
        name: created_after
        schema:
          type: string
          format: date-time
      - in: query
        name: created_before
        schema:
          type: string
          format: date-time
      tags:
      - Checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BriefCheckPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
    post:
      operationId: create_check
      description: |-
        Queue a check of a claim, a text, an article or an AI answer.

        A key needs the scope `submit`.
      summary: Create check
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: 'Makes a retry safe: the same request gets the first answer again.'
      tags:
      - Checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckInput'
            examples:
              Example:
                value:
                  claim: The Eiffel Tower is in Paris.
                  external_id: story-17
      security:
      - key: []
      responses:
        '202':
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
          description: Accepted, to be done later.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/checks/{id}:
    get:
      operationId: get_check
      description: |-
        A check's progress, and each verdict so far with its evidence.

        A key needs the scope `read`.
      summary: Get check
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/checks/{id}/cancel:
    post:
      operationId: cancel_check
      description: |-
        Stop a check. Verdicts already reached stay. If it has succeeded or failed: 409.

        A key needs the scope `submit`.
      summary: Cancel check
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/batches:
    post:
      operationId: create_batch
      description: |-
        Queue many checks, or score and compare AI answers. One bad item refuses them all.

        A key needs the scope `submit`.
      summary: Create batch
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: 'Makes a retry safe: the same request gets the first answer again.'
      tags:
      - Checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchInput'
            examples:
              Example:
                value:
                  items:
                  - claim: The Eiffel Tower is in Paris.
                    external_id: story-17
                  - claim: The Moon is larger than the Earth.
      security:
      - key: []
      responses:
        '202':
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
          description: Accepted, to be done later.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/batches/{id}:
    get:
      operationId: get_batch
      description: |-
        A batch's progress. For its verdicts, list the checks by `batch_id`.

        A key needs the scope `read`.
      summary: Get batch
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/batches/{id}/cancel:
    post:
      operationId: cancel_batch
      description: |-
        Stop each check of a batch that has not ended.

        A key needs the scope `submit`.
      summary: Cancel batch
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/claims:
    get:
      operationId: list_claims
      description: |-
        Your claims and those that the desk has published, the newest first.

        A key needs the scope `read`.
      summary: List claims
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Words that must all appear, in any letter case.
      - in: query
        name: editorial_status
        schema:
          enum:
          - unreviewed
          - in_progress
          - awaiting_approval
          - approved
          - published
          - retracted
          - declined
          type: string
          minLength: 1
      - in: query
        name: is_yours
        schema:
          type: boolean
      tags:
      - Claims
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/claims/{id}:
    get:
      operationId: get_claim
      description: |-
        A claim, with the machine's latest suggestion and the editors' published rating.

        A key needs the scope `read`.
      summary: Get claim
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Claims
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Claim'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/claims/{id}/verdicts:
    get:
      operationId: list_verdicts
      description: |-
        Every verdict that your checks reached on a claim, the newest first.

        A key needs the scope `read`.
      summary: List verdicts
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      tags:
      - Claims
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BriefVerdictPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/verdicts/{id}:
    get:
      operationId: get_verdict
      description: |-
        A verdict with its evidence: each quote, its source, stance and credibility.

        A key needs the scope `read`.
      summary: Get verdict
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Claims
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/verdicts/{id}/proof:
    get:
      operationId: get_proof
      description: |-
        A verdict as a signed bundle, which `verifact audit` checks offline.

        A key needs the scope `read`.
      summary: Get proof
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Claims
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proof'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/matches:
    post:
      operationId: find_matches
      description: |-
        Earlier fact checks of a claim. The text is not stored.

        A key needs the scope `read`.
      summary: Find matches
      tags:
      - Look-ups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchInput'
            examples:
              Example:
                value:
                  text: Vaccines cause autism.
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/sources:
    get:
      operationId: get_source
      description: |-
        Who publishes an address, and how much the desk lets that count. Nothing is fetched.

        A key needs the scope `read`.
      summary: Get source
      parameters:
      - in: query
        name: url
        schema:
          type: string
          maxLength: 2048
          minLength: 1
        description: An address or a domain.
        required: true
      tags:
      - Look-ups
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/feedback:
    get:
      operationId: list_feedback
      description: |-
        Your feedback, the newest first.

        A key needs the scope `feedback`.
      summary: List feedback
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      tags:
      - Feedback
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeedbackPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
    post:
      operationId: create_feedback
      description: |-
        Agree, disagree or appeal. It goes to the desk, and changes no rating by itself.

        A key needs the scope `feedback`.
      summary: Create feedback
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: 'Makes a retry safe: the same request gets the first answer again.'
      tags:
      - Feedback
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FeedbackInput'
            examples:
              Example:
                value:
                  claim_id: ID
                  kind: appeal
                  comment: The figure was revised in May.
        required: true
      security:
      - key: []
      responses:
        '201':
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feedback'
          description: Made.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/feedback/{id}:
    get:
      operationId: get_feedback
      description: |-
        Feedback, with the desk's answer once there is one.

        A key needs the scope `feedback`.
      summary: Get feedback
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Feedback
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feedback'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/changes:
    get:
      operationId: list_changes
      description: |-
        What has happened, the oldest first. Keep `next_cursor`, and you will miss nothing.

        A key needs the scope `read`.
      summary: List changes
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      - in: query
        name: type
        schema:
          enum:
          - check.completed
          - check.failed
          - claim.published
          - claim.corrected
          - claim.retracted
          type: string
          minLength: 1
      tags:
      - Changes
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangePage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/webhooks:
    get:
      operationId: list_webhooks
      description: |-
        Your endpoints, the newest first.

        A key needs the scope `webhooks`.
      summary: List webhooks
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
    post:
      operationId: create_webhook
      description: |-
        Have each change from now on sent to an address of yours.

        A key needs the scope `webhooks`.
      summary: Create webhook
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
        description: 'Makes a retry safe: the same request gets the first answer again.'
      tags:
      - Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EndpointInput'
            examples:
              Example:
                value:
                  url: https://news.example/hooks/verifact
        required: true
      security:
      - key: []
      responses:
        '201':
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointWithSecret'
          description: Made.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/webhooks/{id}:
    get:
      operationId: get_webhook
      description: |-
        One endpoint.

        A key needs the scope `webhooks`.
      summary: Get webhook
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Endpoint'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
    patch:
      operationId: change_webhook
      description: |-
        Change the fields that you send.

        A key needs the scope `webhooks`.
      summary: Change webhook
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EndpointChangeInput'
            examples:
              Example:
                value:
                  is_active: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Endpoint'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
    delete:
      operationId: delete_webhook
      description: |-
        Delete an endpoint and its delivery log.

        A key needs the scope `webhooks`.
      summary: Delete webhook
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '204':
          description: Deleted.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/webhooks/{id}/rotate:
    post:
      operationId: rotate_webhook_secret
      description: |-
        Get a new secret. For 24 hours, messages are signed with the last one too.

        A key needs the scope `webhooks`.
      summary: Rotate webhook secret
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointWithSecret'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/webhooks/{id}/deliveries:
    get:
      operationId: list_deliveries
      description: |-
        An endpoint's deliveries of the last 30 days with each attempt, the newest first.

        A key needs the scope `webhooks`.
      summary: List deliveries
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 64
        description: The `next_cursor` of the page before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 25
      - in: query
        name: status
        schema:
          enum:
          - pending
          - delivered
          - failed
          type: string
          minLength: 1
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryPage'
          description: Done.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
  /api/v1/deliveries/{id}/replay:
    post:
      operationId: replay_delivery
      description: |-
        Send a delivery again, under the same `webhook-id`.

        A key needs the scope `webhooks`.
      summary: Replay delivery
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9a-f]{32}$
        required: true
      tags:
      - Webhooks
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: Accepted, to be done later.
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The request was refused. A 429 has `Retry-After`.
        5XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The desk failed or is busy. A 503 has `Retry-After`.
components:
  schemas:
    AnswerInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        text:
          type: string
          maxLength: 200000
        name:
          type: string
          description: A comparison needs one for each answer.
          maxLength: 100
        claim_date:
          type: string
          format: date
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/DocumentInput'
          maxItems: 100
      required:
      - text
    Attempt:
      type: object
      description: Only the fields that are declared go out.
      properties:
        created_at:
          type: string
          format: date-time
        http_status:
          type:
          - integer
          - 'null'
        error:
          type: string
          description: Why there was no answer.
      required:
      - created_at
      - error
      - http_status
    Batch:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        test:
          type: boolean
        status:
          enum:
          - running
          - ended
          type: string
          description: Each check has its own outcome.
        poll_after:
          type:
          - integer
          - 'null'
        counts:
          type: object
          additionalProperties:
            type: integer
          description: Of checks, by status.
        checks:
          type: array
          items:
            $ref: '#/components/schemas/Member'
          description: In the order sent.
        average_score:
          type:
          - number
          - 'null'
          format: double
          description: Of the answers that had claims.
      required:
      - average_score
      - checks
      - counts
      - id
      - poll_after
      - status
      - test
    BatchInput:
      type: object
      description: Give `items` or `answers`.
      properties:
        max_results:
          type: integer
          maximum: 10
          minimum: 1
          default: 3
          description: Search results taken for each query.
        max_claims:
          type: integer
          maximum: 50
          minimum: 1
          description: Claims checked in a text or article (by default 3) or in an
            answer (10).
        method:
          enum:
          - default
          - reference
          type: string
          default: default
        depth:
          enum:
          - auto
          - fast
          - thorough
          type: string
          default: auto
        allow_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Search only these. A preset, vietnam or sweden, stands for
            its domains.
          maxItems: 100
        block_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Never search these.
          maxItems: 100
        investigate:
          type: boolean
          default: false
          description: Search again for what the first round left open.
        items:
          type: array
          items:
            $ref: '#/components/schemas/ItemInput'
          maxItems: 500
          minItems: 1
        answers:
          type: array
          items:
            $ref: '#/components/schemas/AnswerInput'
          maxItems: 100
          minItems: 1
        compare:
          type: boolean
          default: false
          description: Rank the answers.
    BriefCheck:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        external_id:
          type:
          - string
          - 'null'
        batch_id:
          type:
          - string
          - 'null'
        kind:
          enum:
          - claim
          - text
          - url
          - answer
          type: string
        url:
          type:
          - string
          - 'null'
        test:
          type: boolean
          description: It was made with a test key, and nothing was checked.
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          description: Of the processing. It says nothing of what is true.
        stage:
          enum:
          - waiting
          - detecting
          - searching
          - reading
          - weighing
          - done
          type: string
        poll_after:
          type:
          - integer
          - 'null'
          description: Seconds to wait. Null once it has ended.
        error:
          oneOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        warnings:
          type: array
          items:
            type: string
        created_at:
          type: string
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        claims:
          type: array
          items:
            $ref: '#/components/schemas/BriefEntry'
          description: The main claim first. There may be none.
        claims_left:
          type: integer
          description: Found, but past `max_claims`.
      required:
      - batch_id
      - claims
      - claims_left
      - created_at
      - error
      - external_id
      - finished_at
      - id
      - kind
      - poll_after
      - stage
      - status
      - test
      - url
      - warnings
    BriefCheckPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BriefCheck'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    BriefEntry:
      type: object
      description: A claim that a check found. Once judged, it has a verdict or an
        error.
      properties:
        editorial_status:
          enum:
          - unreviewed
          - in_progress
          - awaiting_approval
          - approved
          - published
          - retracted
          - declined
          type: string
          description: How far the desk's people have got with it.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
          - type: 'null'
          description: Null until it is published.
        id:
          type: string
          description: The claim's.
        text:
          type: string
          description: Worded to stand alone.
        start:
          type: integer
          description: Where it stands in the submitted text, in code points.
        end:
          type: integer
        verdict:
          oneOf:
          - $ref: '#/components/schemas/BriefVerdict'
          - type: 'null'
        error:
          oneOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
      required:
      - editorial_status
      - end
      - error
      - id
      - rating
      - start
      - text
      - verdict
    BriefVerdict:
      type: object
      description: What the machine suggests. No person has reviewed it.
      properties:
        id:
          type: string
        claim:
          type: string
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
        verdict:
          type: string
          description: The label in words, such as LIKELY TRUE.
        confidence:
          type: number
          format: double
          description: The chance that the label is right.
        summary:
          type: string
        warnings:
          type: array
          items:
            type: string
        created_at:
          type: string
          format: date-time
      required:
      - claim
      - confidence
      - created_at
      - id
      - label
      - summary
      - verdict
      - warnings
    BriefVerdictPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BriefVerdict'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    Change:
      type: object
      description: An entry of the change feed, and the body of a webhook.
      properties:
        id:
          type: string
          description: Also the `webhook-id`.
        type:
          enum:
          - check.completed
          - check.failed
          - claim.published
          - claim.corrected
          - claim.retracted
          type: string
        timestamp:
          type: string
          format: date-time
        test:
          type: boolean
        data:
          $ref: '#/components/schemas/ChangeData'
      required:
      - data
      - id
      - test
      - timestamp
      - type
    ChangeData:
      type: object
      description: Only the fields that are declared go out.
      properties:
        check_id:
          type: string
          description: On `check.*`.
        external_id:
          type:
          - string
          - 'null'
        batch_id:
          type:
          - string
          - 'null'
        error:
          allOf:
          - $ref: '#/components/schemas/Failure'
          description: On `check.failed`.
        claim_id:
          type: string
          description: On `claim.*`.
        your_claim_ids:
          type: array
          items:
            type: string
          description: Your claims that the rating covers, if any.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
          - type: 'null'
          description: As it then stood. Null after a takedown.
    ChangePage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Change'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    Check:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        external_id:
          type:
          - string
          - 'null'
        batch_id:
          type:
          - string
          - 'null'
        kind:
          enum:
          - claim
          - text
          - url
          - answer
          type: string
        url:
          type:
          - string
          - 'null'
        test:
          type: boolean
          description: It was made with a test key, and nothing was checked.
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          description: Of the processing. It says nothing of what is true.
        stage:
          enum:
          - waiting
          - detecting
          - searching
          - reading
          - weighing
          - done
          type: string
        poll_after:
          type:
          - integer
          - 'null'
          description: Seconds to wait. Null once it has ended.
        error:
          oneOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        warnings:
          type: array
          items:
            type: string
        created_at:
          type: string
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        claims:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
          description: The main claim first. There may be none.
        claims_left:
          type: integer
          description: Found, but past `max_claims`.
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
          description: Sentences that cannot be checked.
        score:
          oneOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
          description: For an AI answer, once it has succeeded.
      required:
      - batch_id
      - claims
      - claims_left
      - created_at
      - error
      - external_id
      - finished_at
      - id
      - kind
      - poll_after
      - score
      - set_aside
      - stage
      - status
      - test
      - url
      - warnings
    CheckInput:
      type: object
      description: Give one of `claim`, `text`, `url` and `answer`.
      properties:
        claim:
          type: string
          description: One statement to check.
          maxLength: 2000
        text:
          type: string
          description: A longer text, to find claims in.
          maxLength: 200000
        url:
          type: string
          description: 'An article to find claims in. Beside `claim` or `text`: where
            that appeared.'
          maxLength: 2048
        claim_date:
          type: string
          format: date
          description: When the claim was made.
        speaker:
          type: string
          maxLength: 300
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/DocumentInput'
          description: Documents to judge on. With these, even with none, nothing
            else is searched.
          maxItems: 100
        external_id:
          type: string
          description: Your own id for it.
          maxLength: 200
        max_results:
          type: integer
          maximum: 10
          minimum: 1
          default: 3
          description: Search results taken for each query.
        max_claims:
          type: integer
          maximum: 50
          minimum: 1
          description: Claims checked in a text or article (by default 3) or in an
            answer (10).
        method:
          enum:
          - default
          - reference
          type: string
          default: default
        depth:
          enum:
          - auto
          - fast
          - thorough
          type: string
          default: auto
        allow_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Search only these. A preset, vietnam or sweden, stands for
            its domains.
          maxItems: 100
        block_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Never search these.
          maxItems: 100
        investigate:
          type: boolean
          default: false
          description: Search again for what the first round left open.
        answer:
          type: string
          description: An AI answer, to check and score.
          maxLength: 200000
    Citation:
      type: object
      description: Only the fields that are declared go out.
      properties:
        number:
          type: integer
        quote:
          type: string
        url:
          type: string
        title:
          type: string
      required:
      - number
      - quote
      - title
      - url
    Claim:
      type: object
      description: Only the fields that are declared go out.
      properties:
        editorial_status:
          enum:
          - unreviewed
          - in_progress
          - awaiting_approval
          - approved
          - published
          - retracted
          - declined
          type: string
          description: How far the desk's people have got with it.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
          - type: 'null'
          description: Null until it is published.
        id:
          type: string
        text:
          type: string
        speaker:
          type: string
        claim_date:
          type:
          - string
          - 'null'
          format: date
        language:
          type: string
        is_yours:
          type: boolean
          description: You sent it. The others are claims that the desk published.
        test:
          type: boolean
        verdict:
          oneOf:
          - $ref: '#/components/schemas/BriefVerdict'
          - type: 'null'
          description: The latest from your own checks.
      required:
      - claim_date
      - editorial_status
      - id
      - is_yours
      - language
      - rating
      - speaker
      - test
      - text
      - verdict
    ClaimPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Claim'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    Delivery:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        webhook_id:
          type: string
        change_id:
          type: string
        type:
          enum:
          - check.completed
          - check.failed
          - claim.published
          - claim.corrected
          - claim.retracted
          type: string
        status:
          enum:
          - pending
          - delivered
          - failed
          type: string
        created_at:
          type: string
          format: date-time
        next_attempt_at:
          type:
          - string
          - 'null'
          format: date-time
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/Attempt'
      required:
      - attempts
      - change_id
      - created_at
      - id
      - next_attempt_at
      - status
      - type
      - webhook_id
    DeliveryPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    Difference:
      type: object
      description: Only the fields that are declared go out.
      properties:
        kind:
          type: string
          description: Such as `number`, `date`, `name` or `negation`.
        this:
          type: string
        earlier:
          type: string
      required:
      - earlier
      - kind
      - this
    DocumentInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        text:
          type: string
          maxLength: 1000000
        url:
          type: string
          description: Sets its credibility. It is not fetched.
          maxLength: 2048
        title:
          type: string
          maxLength: 1000
        published:
          type: string
          format: date
      required:
      - text
    Endpoint:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        url:
          type: string
        events:
          type: array
          items:
            enum:
            - check.completed
            - check.failed
            - claim.published
            - claim.corrected
            - claim.retracted
            type: string
        is_active:
          type: boolean
          description: An answer of 410 switches it off.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - events
      - id
      - is_active
      - url
    EndpointChangeInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        url:
          type: string
          maxLength: 2048
        events:
          type: array
          items:
            enum:
            - check.completed
            - check.failed
            - claim.published
            - claim.corrected
            - claim.retracted
            type: string
          maxItems: 20
          minItems: 1
        is_active:
          type: boolean
    EndpointInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        url:
          type: string
          maxLength: 2048
        events:
          type: array
          items:
            enum:
            - check.completed
            - check.failed
            - claim.published
            - claim.corrected
            - claim.retracted
            type: string
          default:
          - check.completed
          - check.failed
          - claim.published
          - claim.corrected
          - claim.retracted
          description: What to send.
          maxItems: 20
          minItems: 1
      required:
      - url
    EndpointPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Endpoint'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    EndpointWithSecret:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        url:
          type: string
        events:
          type: array
          items:
            enum:
            - check.completed
            - check.failed
            - claim.published
            - claim.corrected
            - claim.retracted
            type: string
        is_active:
          type: boolean
          description: An answer of 410 switches it off.
        created_at:
          type: string
          format: date-time
        secret:
          type: string
          description: Verifies signatures. It is not shown again.
      required:
      - created_at
      - events
      - id
      - is_active
      - secret
      - url
    Entry:
      type: object
      description: A claim that a check found. Once judged, it has a verdict or an
        error.
      properties:
        editorial_status:
          enum:
          - unreviewed
          - in_progress
          - awaiting_approval
          - approved
          - published
          - retracted
          - declined
          type: string
          description: How far the desk's people have got with it.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
          - type: 'null'
          description: Null until it is published.
        id:
          type: string
          description: The claim's.
        text:
          type: string
          description: Worded to stand alone.
        start:
          type: integer
          description: Where it stands in the submitted text, in code points.
        end:
          type: integer
        verdict:
          oneOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
        error:
          oneOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        original:
          type: string
          description: As the submission words it.
        claim_score:
          type:
          - number
          - 'null'
          format: double
          description: 'For an AI answer: from 0 to 10.'
      required:
      - claim_score
      - editorial_status
      - end
      - error
      - id
      - original
      - rating
      - start
      - text
      - verdict
    Error:
      type: object
      description: Only the fields that are declared go out.
      properties:
        status:
          type: string
          description: '`error`'
        error:
          $ref: '#/components/schemas/Problem'
        id:
          type: string
          description: The check that failed or is still running, if there is one.
      required:
      - error
      - status
    Evidence:
      type: object
      description: Only the fields that are declared go out.
      properties:
        number:
          type: integer
          description: As cited in the summary.
        quote:
          type: string
          description: An exact span of the stored copy of the source.
        before:
          type: string
          description: The text before the quote.
        after:
          type: string
        url:
          type: string
        title:
          type: string
        published:
          type:
          - string
          - 'null'
          format: date
        stance:
          enum:
          - supports
          - refutes
          - discusses
          type: string
        probabilities:
          type: object
          additionalProperties:
            type: number
            format: double
          description: By stance.
        similarity:
          type: number
          format: double
        publisher:
          type: string
        tier:
          type: string
        credibility:
          type: number
          format: double
          description: The tier's weight when the verdict was made.
        flags:
          type: array
          items:
            type: string
        voice:
          type: string
          description: Passages with one voice count as one source. Empty if it does
            not count.
        origin:
          type: string
          description: Where it was found, such as `web`, `library` or `supplied`.
        notes:
          type: array
          items:
            type: string
        snapshot_hash:
          type: string
          description: SHA-256 of the stored text.
        start:
          type: integer
          description: In code points of the stored text.
        end:
          type: integer
      required:
      - after
      - before
      - credibility
      - end
      - flags
      - notes
      - number
      - origin
      - probabilities
      - published
      - publisher
      - quote
      - similarity
      - snapshot_hash
      - stance
      - start
      - tier
      - title
      - url
      - voice
    Explanation:
      type: object
      description: Only the fields that are declared go out.
      properties:
        steps:
          type: array
          items:
            type: string
        breakdown:
          type: object
          additionalProperties: {}
          description: 'By stance: its citations, voices and credibility.'
        decision_reason:
          type: string
      required:
      - breakdown
      - decision_reason
      - steps
    Failure:
      type: object
      description: Only the fields that are declared go out.
      properties:
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
    Feedback:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
        claim_id:
          type: string
        kind:
          enum:
          - agree
          - disagree
          - appeal
          type: string
        comment:
          type: string
        link:
          type: string
        status:
          enum:
          - open
          - noted
          - upheld
          - rejected
          type: string
        outcome:
          type: string
          description: The desk's answer. Empty until there is one.
        due_on:
          type:
          - string
          - 'null'
          format: date
          description: An appeal's deadline.
        created_at:
          type: string
          format: date-time
      required:
      - claim_id
      - comment
      - created_at
      - due_on
      - id
      - kind
      - link
      - outcome
      - status
    FeedbackInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        claim_id:
          type: string
          description: One of yours, or a published one.
          maxLength: 32
        kind:
          enum:
          - agree
          - disagree
          - appeal
          type: string
          description: An editor answers an appeal by a deadline.
        comment:
          type: string
          description: An appeal needs one.
          maxLength: 5000
        link:
          type: string
          description: Evidence for the desk to read.
          maxLength: 2048
      required:
      - claim_id
      - kind
    FeedbackPage:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Feedback'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` to go on from here.
      required:
      - has_more
      - next_cursor
      - results
    Health:
      type: object
      description: Only the fields that are declared go out.
      properties:
        models_loaded:
          type: boolean
          description: A check in English can start at once.
        models:
          type: object
          additionalProperties:
            type: boolean
          description: Whether each is loaded, by role.
        status:
          enum:
          - ok
          - paused
          - degraded
          type: string
          description: '`degraded`: no worker is alive.'
        version:
          type: string
        uptime:
          type: number
          format: double
          description: Seconds.
        counts:
          type: object
          additionalProperties:
            type: integer
      required:
      - counts
      - models
      - models_loaded
      - status
      - uptime
      - version
    ItemInput:
      type: object
      description: Give one of `claim`, `text` and `url`.
      properties:
        claim:
          type: string
          description: One statement to check.
          maxLength: 2000
        text:
          type: string
          description: A longer text, to find claims in.
          maxLength: 200000
        url:
          type: string
          description: 'An article to find claims in. Beside `claim` or `text`: where
            that appeared.'
          maxLength: 2048
        claim_date:
          type: string
          format: date
          description: When the claim was made.
        speaker:
          type: string
          maxLength: 300
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/DocumentInput'
          description: Documents to judge on. With these, even with none, nothing
            else is searched.
          maxItems: 100
        external_id:
          type: string
          description: Your own id for it.
          maxLength: 200
    Match:
      type: object
      description: An earlier fact check.
      properties:
        claim:
          type: string
        title:
          type: string
        claimant:
          type: string
        rating:
          type: string
          description: In its publisher's words.
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          - null
          type:
          - string
          - 'null'
        publisher:
          type: string
        established:
          type: boolean
          description: Its publisher is a known fact-checker.
        url:
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
        origin:
          type: string
          description: '`desk`, `imported`, `google` or `page`.'
        external_id:
          type: string
          description: The id it was imported with. For the desk's own, the claim's
            id.
        score:
          type: number
          format: double
          description: How alike the two claims are, from 0 to 1.
        relation:
          enum:
          - same
          - related
          type: string
          description: Never reuse the rating of a `related` claim.
        differences:
          type: array
          items:
            $ref: '#/components/schemas/Difference'
      required:
      - claim
      - claimant
      - date
      - differences
      - established
      - external_id
      - label
      - origin
      - publisher
      - rating
      - relation
      - score
      - title
      - url
    MatchInput:
      type: object
      description: Null counts as left out. A name that is not known is refused, since
        it may be a typo.
      properties:
        text:
          type: string
          maxLength: 5000
        claim_date:
          type: string
          format: date
        limit:
          type: integer
          maximum: 20
          minimum: 1
          default: 5
      required:
      - text
    Matches:
      type: object
      description: Only the fields that are declared go out.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Match'
          description: The nearest first, however far off they are.
        test:
          type: boolean
      required:
      - results
      - test
    Member:
      type: object
      description: Only the fields that are declared go out.
      properties:
        id:
          type: string
          description: The check's.
        external_id:
          type:
          - string
          - 'null'
        name:
          type:
          - string
          - 'null'
          description: An answer's.
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
        score:
          oneOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
          description: An answer's, once the batch has ended.
        rank:
          type:
          - integer
          - 'null'
          description: In a comparison. 1 is best; ties share a rank.
      required:
      - external_id
      - id
      - name
      - rank
      - score
      - status
    Part:
      type: object
      description: Only the fields that are declared go out.
      properties:
        text:
          type: string
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
        confidence:
          type: number
          format: double
      required:
      - confidence
      - label
      - text
    Problem:
      type: object
      description: Only the fields that are declared go out.
      properties:
        code:
          type: string
          description: Stable. More codes may be added.
        message:
          type: string
          description: For people. Its wording may change.
        field:
          type:
          - string
          - 'null'
          description: Such as `items[2].claim`.
        request_id:
          type: string
          description: Also in the header X-Request-Id and in the desk's log.
      required:
      - code
      - field
      - message
      - request_id
    Proof:
      type: object
      description: Only the fields that are declared go out.
      properties:
        format:
          type: string
        parts:
          type: object
          additionalProperties: {}
          description: The claim, verdict, weights, models and each citation, by name.
        seal:
          type: object
          additionalProperties:
            type: string
          description: The SHA-256 of each part.
        signature:
          type: string
          description: Ed25519 over the seal, in base64.
        public_key:
          type: string
          description: Compare it with the one that the desk publishes at /signing-key.txt.
      required:
      - format
      - parts
      - public_key
      - seal
      - signature
    QuickCheckInput:
      type: object
      description: Give `claim`, `text` or `url`. Of several, the first is checked.
      properties:
        claim:
          type: string
          description: One statement to check.
          maxLength: 2000
        text:
          type: string
          description: A longer text, to find claims in.
          maxLength: 200000
        url:
          type: string
          description: 'An article to find claims in. Beside `claim` or `text`: where
            that appeared.'
          maxLength: 2048
        claim_date:
          type: string
          format: date
          description: When the claim was made.
        speaker:
          type: string
          maxLength: 300
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/DocumentInput'
          description: Documents to judge on. With these, even with none, nothing
            else is searched.
          maxItems: 100
        max_results:
          type: integer
          maximum: 10
          minimum: 1
          default: 3
          description: Search results taken for each query.
        max_claims:
          type: integer
          maximum: 50
          minimum: 1
          description: Claims checked in a text or article (by default 3) or in an
            answer (10).
        method:
          enum:
          - default
          - reference
          type: string
          default: default
        depth:
          enum:
          - auto
          - fast
          - thorough
          type: string
          default: auto
        allow_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Search only these. A preset, vietnam or sweden, stands for
            its domains.
          maxItems: 100
        block_domains:
          type: array
          items:
            type: string
            maxLength: 300
          description: Never search these.
          maxItems: 100
        investigate:
          type: boolean
          default: false
          description: Search again for what the first round left open.
    Rating:
      type: object
      description: What the desk's editors published. People wrote and approved it.
      properties:
        claim:
          type: string
          description: As it was published.
        rating:
          type: string
          description: In the desk's own words, such as Mostly false.
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
        is_retracted:
          type: boolean
          description: The desk no longer stands behind it. Stop showing it.
        headline:
          type: string
        revision:
          type: integer
        correction_note:
          type: string
          description: Why it was last corrected, updated or retracted. Otherwise
            empty.
        url:
          type: string
          description: Its permanent page.
        published_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        citations:
          type: array
          items:
            $ref: '#/components/schemas/Citation'
      required:
      - citations
      - claim
      - correction_note
      - headline
      - is_retracted
      - label
      - published_at
      - rating
      - revision
      - updated_at
      - url
    Result:
      type: object
      description: The same result as `verifact verify --json`. For a text, it is
        that of the main claim.
      properties:
        id:
          type: string
        claim:
          type: string
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
        verdict:
          type: string
          description: The label in words, such as LIKELY TRUE.
        confidence:
          type: number
          format: double
          description: The chance that the label is right.
        summary:
          type: string
        warnings:
          type: array
          items:
            type: string
        probabilities:
          type: object
          additionalProperties:
            type: number
            format: double
          description: By label.
        net_score:
          type: number
          format: double
          description: The weighted sum of the citations. It is not the verdict.
        explanation:
          $ref: '#/components/schemas/Explanation'
        evidences:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
        sources_analyzed:
          type: integer
        processing_time:
          type: number
          format: double
          description: Seconds.
        investigation:
          type: object
          additionalProperties: {}
          description: 'With `investigate`: its `steps`, and why it `stopped`.'
        second_reading:
          type: object
          additionalProperties: {}
          description: An LLM's reading beside the local one, and whether it `counted`.
        written_explanation:
          type: object
          additionalProperties: {}
          description: Whether an LLM's explanation was `used`, and its `quality`.
        llm:
          type: object
          additionalProperties: {}
          description: The calls, tokens and seconds that the check has spent on the
            LLM.
        status:
          type: string
          description: '`success`'
        claims:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: 'For a text or URL: a result for each claim.'
        test:
          type: boolean
      required:
      - claim
      - confidence
      - evidences
      - explanation
      - id
      - label
      - net_score
      - probabilities
      - processing_time
      - sources_analyzed
      - status
      - summary
      - verdict
      - warnings
    Score:
      type: object
      description: Only the fields that are declared go out.
      properties:
        overall_score:
          type: number
          format: double
          description: From 0 to 10.
        badge:
          enum:
          - green
          - yellow
          - red
          - grey
          type: string
          description: '`grey`: the answer has nothing to check.'
        claims_checked:
          type: integer
        claims_verified:
          type: integer
        incomplete:
          type: boolean
          description: Some claims failed, and the score leaves them out.
      required:
      - badge
      - claims_checked
      - claims_verified
      - incomplete
      - overall_score
    SetAside:
      type: object
      description: Only the fields that are declared go out.
      properties:
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
        kind:
          type: string
          description: Such as `opinion`, `question` or `prediction`.
        reason:
          type: string
      required:
      - end
      - kind
      - reason
      - start
      - text
    Source:
      type: object
      description: Only the fields that are declared go out.
      properties:
        domain:
          type: string
        publisher:
          type: string
        is_rated:
          type: boolean
          description: Unknown means unrated, and not unreliable.
        tier:
          type: string
        credibility:
          type: number
          format: double
          description: The tier's weight.
        owner_group:
          type: string
          description: Publishers of one group count as one voice.
        flags:
          type: array
          items:
            type: string
      required:
      - credibility
      - domain
      - flags
      - is_rated
      - owner_group
      - publisher
      - tier
    Verdict:
      type: object
      description: What the machine suggests, and why. No person has reviewed it.
      properties:
        id:
          type: string
        claim:
          type: string
        label:
          enum:
          - supported
          - refuted
          - conflicting
          - not_enough_evidence
          type: string
        verdict:
          type: string
          description: The label in words, such as LIKELY TRUE.
        confidence:
          type: number
          format: double
          description: The chance that the label is right.
        summary:
          type: string
        warnings:
          type: array
          items:
            type: string
        created_at:
          type: string
          format: date-time
        probabilities:
          type: object
          additionalProperties:
            type: number
            format: double
          description: By label.
        net_score:
          type: number
          format: double
          description: The weighted sum of the citations. It is not the verdict.
        explanation:
          $ref: '#/components/schemas/Explanation'
        evidences:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
        sources_analyzed:
          type: integer
        processing_time:
          type: number
          format: double
          description: Seconds.
        investigation:
          type: object
          additionalProperties: {}
          description: 'With `investigate`: its `steps`, and why it `stopped`.'
        second_reading:
          type: object
          additionalProperties: {}
          description: An LLM's reading beside the local one, and whether it `counted`.
        written_explanation:
          type: object
          additionalProperties: {}
          description: Whether an LLM's explanation was `used`, and its `quality`.
        llm:
          type: object
          additionalProperties: {}
          description: The calls, tokens and seconds that the check has spent on the
            LLM.
        check_id:
          type: string
        claim_id:
          type: string
        test:
          type: boolean
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
          description: Those of a compound claim, each judged alone.
        notes:
          type: array
          items:
            type: string
        earlier_checks:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        language:
          type: string
        method:
          type: string
        models:
          type: object
          additionalProperties: {}
          description: The name and revision of each model that was used.
      required:
      - check_id
      - claim
      - claim_id
      - confidence
      - created_at
      - earlier_checks
      - evidences
      - explanation
      - id
      - label
      - language
      - method
      - models
      - net_score
      - notes
      - parts
      - probabilities
      - processing_time
      - sources_analyzed
      - summary
      - test
      - verdict
      - warnings
    WarmUp:
      type: object
      description: Only the fields that are declared go out.
      properties:
        models_loaded:
          type: boolean
          description: A check in English can start at once.
        models:
          type: object
          additionalProperties:
            type: boolean
          description: Whether each is loaded, by role.
        status:
          type: string
          description: '`success`'
        processing_time:
          type: number
          format: double
      required:
      - models
      - models_loaded
      - processing_time
      - status
  securitySchemes:
    key:
      type: http
      scheme: bearer
webhooks:
  change:
    post:
      description: Signed as the Standard Webhooks specification says.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Change'
      responses:
        2XX:
          description: Received. Anything else is retried.
