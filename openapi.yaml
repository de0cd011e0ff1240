openapi: 3.1.0
info:
  title: skoga
  version: 0.1.0
  summary: Turns any list page into rows of data, with no selectors, browser or LLM
  description: Answers and their enumerations may grow, so ignore the fields and values that you do not know.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: /
paths:
  /extract:
    post:
      operationId: extract
      summary: Find the records of a page
      description: Send a JSON object, or the page's bytes as `text/html` (MHTML as `multipart/related`). The query parameters
        are for bytes only.
      parameters:
        - name: url
          in: query
          description: Alone, it is fetched. With a page it is only the base for links, and nothing is fetched.
          schema:
            type: string
            maxLength: 8192
            format: uri
        - name: model
          in: query
          description: A model's name, or `name@revision` to pin one.
          schema:
            type: string
            minLength: 1
            maxLength: 200
        - name: method
          in: query
          description: "`skoga` uses the model. `clue` looks for what `clues` names."
          schema:
            type: string
            enum:
              - skoga
              - clue
        - name: scope
          in: query
          description: "`main`: the lists that the page exists to show. `all`: the runner-up lists too, after them. `item`: the
            one product, article or other thing that the page is about."
          schema:
            type: string
            enum:
              - main
              - all
              - item
        - name: source
          in: query
          description: "Where to look: `dom`, `json` (the page's scripts), or by default `auto`: JSON where the tree has no main
            list."
          schema:
            type: string
            enum:
              - auto
              - dom
              - json
        - name: columns
          in: query
          description: "The short form of `schema`, as in `name,cost:number,posted:date`. `=` gives an example: `docket=25-1004`."
          schema:
            type: string
            minLength: 1
            maxLength: 10000
        - name: region
          in: query
          description: Gives only the region at this place, from 0, among those that `scope` gives.
          schema:
            type: integer
            minimum: 0
            maximum: 1000000
        - name: minConfidence
          in: query
          description: Drops the regions below it.
          schema:
            type: number
            minimum: 0
            maximum: 1
        - name: limit
          in: query
          description: The most records to give. `truncated` says how many were left out.
          schema:
            type: integer
            minimum: 1
            maximum: 1000000000
        - name: include
          in: query
          description: "`html` and `markdown` add each record's, `labels` each region's labels, and `confidence` a column to CSV
            and NDJSON."
          schema:
            minItems: 0
            maxItems: 16
            type: array
            items:
              type: string
              enum:
                - html
                - labels
                - markdown
                - confidence
        - name: format
          in: query
          description: Without it, the `Accept` header chooses, and then `json`.
          schema:
            type: string
            enum:
              - json
              - ndjson
              - csv
        - name: charset
          in: query
          description: For a page given as bytes, which declares no charset or a wrong one.
          schema:
            type: string
        - name: locale
          in: query
          description: A BCP 47 tag, which settles ambiguous numbers and dates.
          schema:
            type: string
        - name: currency
          in: query
          description: An ISO 4217 code, which settles a bare `$`.
          schema:
            type: string
        - name: timezone
          in: query
          description: The IANA time zone of the page's dates.
          schema:
            type: string
        - name: now
          in: query
          description: "The instant that relative dates count from. Default: the clock."
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - name: timeoutMs
          in: query
          description: A deadline for the whole request, where it is shorter than the service's own.
          schema:
            type: integer
            minimum: 1
            maximum: 9007199254740991
        - name: render
          in: query
          description: "Whether a browser builds the page: `never` (default), `always`, or `auto` where it looks built by scripts."
          schema:
            type: string
            enum:
              - never
              - auto
              - always
        - name: maxPages
          in: query
          description: Follows the list from `url`, for at most this many pages. `{page}` in `url` counts from 1. Default 1.
          schema:
            type: integer
            minimum: 1
            maximum: 1000000
        - name: details
          in: query
          description: Also reads each record's `url` as an item, within the list's site, and gives that as the record's `details`.
          schema:
            type: boolean
        - name: delayMs
          in: query
          description: The least time between requests to one host, with `maxPages` or `details`. Default 1000.
          schema:
            type: integer
            minimum: 0
            maximum: 3600000
        - name: robots
          in: query
          description: Whether followed links obey robots.txt and its crawl delay. Default true.
          schema:
            type: boolean
        - name: clues
          in: query
          description: 'For the method `clue`: what every record holds. Default `["price"]`.'
          schema:
            minItems: 1
            maxItems: 16
            type: array
            items:
              type: string
              enum:
                - price
                - date
                - postcode
                - phone
                - email
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ExtractRequest"
            examples:
              page:
                summary: A page that you have
                value:
                  html: |
                    <h1>Green tea</h1>
                    <ul class="grid">
                      <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                      <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                      <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                      <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                      <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
                    </ul>
                  url: https://shop.test/tea
              address:
                summary: A page to fetch
                value:
                  url: https://shop.test/tea
                  headers:
                    accept-language: de
              clue:
                summary: Records by a clue, as CSV
                value:
                  html: |
                    <h1>Green tea</h1>
                    <ul class="grid">
                      <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                      <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                      <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                      <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                      <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
                    </ul>
                  method: clue
                  clues:
                    - price
                  format: csv
          text/html:
            schema:
              type: string
            example: |
              <h1>Green tea</h1>
              <ul class="grid">
                <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
              </ul>
          multipart/related:
            schema:
              type: string
      tags:
        - Extraction
      security:
        - {}
        - key: []
      responses:
        "200":
          description: The records. NDJSON and CSV have one record a line.
          headers:
            Link:
              description: 'With NDJSON and CSV: the next page, as `<address>; rel="next"`.'
              schema:
                type: string
            Skoga-Warnings:
              description: "With NDJSON and CSV: the codes of the warnings, comma-separated."
              schema:
                type: string
            Skoga-Total:
              description: "With NDJSON and CSV: `total`, where the site states one."
              schema:
                type: string
            Skoga-Stopped:
              description: "With NDJSON and CSV, and `maxPages`: `stopped`."
              schema:
                type: string
            Skoga-Complete:
              description: "With NDJSON and CSV, and `maxPages`: `true` or `false`, as `complete`."
              schema:
                type: string
            Skoga-Unread-Details:
              description: "With NDJSON and CSV, and `details`: `unreadDetails`."
              schema:
                type: string
            Skoga-Repeats:
              description: "With NDJSON and CSV, and `maxPages`: `repeats`."
              schema:
                type: string
            Skoga-Model:
              description: "With NDJSON and CSV: `name@revision`."
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Answer"
              example:
                url: https://shop.test/tea
                model: default
                revision: 3f9a1c0b72de
                pageType: list
                nextPage: null
                total: null
                warnings: []
                regions:
                  - source: dom
                    xpath: /html[1]/body[1]/ul[1]
                    role: main
                    layout: flat
                    confidence: 0.98
                    selector: ul.grid > li.card
                    notes: []
                    columns:
                      - title
                      - price
                    sources:
                      title:
                        column: title
                        confidence: 0.99
                      url:
                        column: null
                        confidence: 0.99
                      price:
                        column: price
                        confidence: 0.99
                    records:
                      - xpaths:
                          - /html[1]/body[1]/ul[1]/li[1]
                        text: Sencha €7,90
                        id: null
                        title: Sencha
                        url: https://shop.test/sencha
                        image: null
                        price:
                          amount: 7.9
                          currency: EUR
                          text: €7,90
                        regularPrice: null
                        availability: null
                        date: null
                        author: null
                        body: null
                        group: null
                        replyTo: null
                        brand: null
                        rating: null
                        organization: null
                        location: null
                        fields:
                          title: Sencha
                          price: €7,90
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        "400":
          description: "`invalid-request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid-request
                retryable: false
                detail: '"currency" must be an ISO 4217 code such as "USD".'
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`address-refused`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: "`request-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too-large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported-media-type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`too-complex`, `extract-timeout`, `not-html`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "502":
          description: "`fetch-failed`, `render-failed`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Gateway
                status: 502
                code: fetch-failed
                retryable: true
                detail: shop.test answered with status 429. Try again later.
                upstreamStatus: 429
        "503":
          description: "`overloaded`, `store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: overloaded
                retryable: true
                detail: The service is shutting down. Try again shortly.
        "504":
          description: "`fetch-timeout`, `render-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /train:
    post:
      operationId: train
      summary: Teach a model a site or a kind of record
      description: The examples are checked before the answer, except those given by `url`, which the job fetches.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TrainRequest"
            examples:
              selector:
                summary: Records by a selector
                value:
                  name: teashop
                  examples:
                    - html: |
                        <h1>Green tea</h1>
                        <ul class="grid">
                          <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                          <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                          <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                          <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                          <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
                        </ul>
                      records: ul.grid > li.card
              samples:
                summary: Records by two samples, to be tried before it serves
                value:
                  name: teashop
                  examples:
                    - html: |
                        <h1>Green tea</h1>
                        <ul class="grid">
                          <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                          <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                          <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                          <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                          <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
                        </ul>
                      samples:
                        - Sencha
                        - Matcha
                  activate: false
              fields:
                summary: A field by one of its values, added to what the name has learnt
                value:
                  name: teashop
                  add: true
                  examples:
                    - html: |
                        <h1>Green tea</h1>
                        <ul class="grid">
                          <li class="card"><a href="/sencha">Sencha</a> <b class="price">€7,90</b></li>
                          <li class="card"><a href="/bancha">Bancha</a> <b class="price">€5,40</b></li>
                          <li class="card"><a href="/gyokuro">Gyokuro</a> <b class="price">€18,00</b></li>
                          <li class="card"><a href="/matcha">Matcha</a> <b class="price">€24,50</b></li>
                          <li class="card"><a href="/hojicha">Hojicha</a> <b class="price">€6,20</b></li>
                        </ul>
                      fields:
                        tea:
                          - Sencha
      tags:
        - Training
      security:
        - {}
        - adminKey: []
      responses:
        "202":
          description: The job is queued.
          headers:
            Location:
              description: Where to watch it.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "400":
          description: "`invalid-request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid-request
                retryable: false
                detail: '"currency" must be an ISO 4217 code such as "USD".'
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: "`request-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too-large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported-media-type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`bad-example`, `too-complex`, `train-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: bad-example
                retryable: false
                detail: 'examples[0]: The selector "li.card" matches nothing.'
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`overloaded`, `store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: overloaded
                retryable: true
                detail: The service is shutting down. Try again shortly.
  /train/{id}:
    get:
      operationId: getJob
      summary: Watch a job
      parameters:
        - name: id
          in: path
          required: true
          description: As POST /train gave it.
          schema:
            type: string
      tags:
        - Training
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not-found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: cancelJob
      summary: Cancel a job
      parameters:
        - name: id
          in: path
          required: true
          description: As POST /train gave it.
          schema:
            type: string
      tags:
        - Training
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The job, which is cancelled and changes no model.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not-found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /train/{id}/undo:
    post:
      operationId: undoJob
      summary: Take back what a job stored
      description: Where that would also take back a later change of the model, it answers 409 and changes nothing.
      parameters:
        - name: id
          in: path
          required: true
          description: As POST /train gave it.
          schema:
            type: string
      tags:
        - Training
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The model as it now is. With no revisions, it has been removed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Model"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`not-found`, `unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models:
    get:
      operationId: listModels
      summary: List the models and their revisions
      tags:
        - Models
      security:
        - {}
        - key: []
      responses:
        "200":
          description: "`default`, and the rest by name."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ModelList"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}:
    get:
      operationId: exportModel
      summary: Export a model
      parameters:
        - name: name
          in: path
          required: true
          description: "`name` for the active revision, or `name@revision`."
          schema:
            type: string
      tags:
        - Models
      security:
        - {}
        - key: []
      responses:
        "200":
          description: The model's file.
          headers:
            Skoga-Model:
              description: "`name@revision`."
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ModelFile"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: importModel
      summary: Import a model as a revision
      parameters:
        - name: name
          in: path
          required: true
          description: The model's name.
          schema:
            type: string
        - name: activate
          in: query
          description: With `false`, the active revision stays. Default `true`.
          schema:
            type: string
            enum:
              - "true"
              - "false"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ModelFile"
      tags:
        - Models
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The model has the revision.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangedModel"
        "201":
          description: The model is new.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangedModel"
        "400":
          description: "`invalid-request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid-request
                retryable: false
                detail: '"currency" must be an ISO 4217 code such as "USD".'
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: "`request-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too-large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported-media-type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`too-complex`, `train-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`overloaded`, `store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: overloaded
                retryable: true
                detail: The service is shutting down. Try again shortly.
    delete:
      operationId: removeModel
      summary: Remove a model, or one revision
      parameters:
        - name: name
          in: path
          required: true
          description: "`name` for all revisions, or `name@revision` for one that is not active."
          schema:
            type: string
      tags:
        - Models
      security:
        - {}
        - adminKey: []
      responses:
        "204":
          description: Removed.
        "400":
          description: "`invalid-request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid-request
                retryable: false
                detail: '"currency" must be an ISO 4217 code such as "USD".'
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/examples:
    get:
      operationId: listExamples
      summary: List the examples that a revision keeps
      parameters:
        - name: name
          in: path
          required: true
          description: "`name` for the active revision, or `name@revision`."
          schema:
            type: string
      tags:
        - Models
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The examples, without their pages.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ExampleList"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/examples/{id}:
    get:
      operationId: getExample
      summary: Read a kept example
      parameters:
        - name: name
          in: path
          required: true
          description: "`name` for the active revision, or `name@revision`."
          schema:
            type: string
        - name: id
          in: path
          required: true
          description: As the list gives it.
          schema:
            type: string
      tags:
        - Models
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The example, as POST /train takes it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Example"
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`, `not-found`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`bad-example`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: bad-example
                retryable: false
                detail: 'examples[0]: The selector "li.card" matches nothing.'
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/active:
    put:
      operationId: activateRevision
      summary: Promote a revision, or roll back to one
      parameters:
        - name: name
          in: path
          required: true
          description: The model's name.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ActivateRequest"
      tags:
        - Models
      security:
        - {}
        - adminKey: []
      responses:
        "200":
          description: The revision is active.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangedModel"
        "400":
          description: "`invalid-request`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid-request
                retryable: false
                detail: '"currency" must be an ISO 4217 code such as "USD".'
        "401":
          description: "`unauthorized`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "403":
          description: "`forbidden`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: "`unknown-model`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: "`request-timeout`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: "`too-large`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: "`unsupported-media-type`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "500":
          description: "`internal`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: "`overloaded`, `store-unavailable`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: overloaded
                retryable: true
                detail: The service is shutting down. Try again shortly.
  /health:
    get:
      operationId: health
      tags:
        - Operations
      summary: Whether the process is alive
      security: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    const: ok
                required:
                  - status
              example:
                status: ok
  /ready:
    get:
      operationId: ready
      tags:
        - Operations
      summary: Whether it can take pages
      security: []
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    const: ready
                required:
                  - status
              example:
                status: ready
        "503":
          description: "`overloaded`"
          headers:
            Retry-After:
              description: When to try again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              example:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: overloaded
                retryable: true
                detail: The service is shutting down. Try again shortly.
  /metrics:
    get:
      operationId: metrics
      tags:
        - Operations
      summary: Metrics for Prometheus
      security: []
      responses:
        "200":
          description: OK
          content:
            text/plain:
              schema:
                type: string
  /openapi.yaml:
    get:
      operationId: openapi
      tags:
        - Operations
      summary: This document
      security: []
      responses:
        "200":
          description: OK
          content:
            application/yaml:
              schema:
                type: string
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Needed where SKOGA_API_KEY is set.
    adminKey:
      type: http
      scheme: bearer
      description: SKOGA_ADMIN_KEY. Not needed on loopback while no key is set.
  schemas:
    ExtractRequest:
      type: object
      properties:
        html:
          description: The page. It is never decoded again.
          type: string
        json:
          description: A JSON document, or its text, in place of a page.
        url:
          description: Alone, it is fetched. With a page it is only the base for links, and nothing is fetched.
          type: string
          maxLength: 8192
          format: uri
        model:
          default: default
          description: A model's name, or `name@revision` to pin one.
          type: string
          minLength: 1
          maxLength: 200
        method:
          default: skoga
          description: "`skoga` uses the model. `clue` looks for what `clues` names."
          type: string
          enum:
            - skoga
            - clue
        scope:
          default: main
          description: "`main`: the lists that the page exists to show. `all`: the runner-up lists too, after them. `item`: the
            one product, article or other thing that the page is about."
          type: string
          enum:
            - main
            - all
            - item
        source:
          description: "Where to look: `dom`, `json` (the page's scripts), or by default `auto`: JSON where the tree has no main
            list."
          type: string
          enum:
            - auto
            - dom
            - json
        schema:
          description: A JSON Schema of one record. Each record's `data` then has exactly its keys.
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        columns:
          description: "The short form of `schema`, as in `name,cost:number,posted:date`. `=` gives an example: `docket=25-1004`."
          type: string
          minLength: 1
          maxLength: 10000
        region:
          description: Gives only the region at this place, from 0, among those that `scope` gives.
          type: integer
          minimum: 0
          maximum: 1000000
        minConfidence:
          description: Drops the regions below it.
          type: number
          minimum: 0
          maximum: 1
        limit:
          description: The most records to give. `truncated` says how many were left out.
          type: integer
          minimum: 1
          maximum: 1000000000
        include:
          default: []
          description: "`html` and `markdown` add each record's, `labels` each region's labels, and `confidence` a column to CSV
            and NDJSON."
          minItems: 0
          maxItems: 16
          type: array
          items:
            type: string
            enum:
              - html
              - labels
              - markdown
              - confidence
        format:
          description: Without it, the `Accept` header chooses, and then `json`.
          type: string
          enum:
            - json
            - ndjson
            - csv
        charset:
          description: For a page given as bytes, which declares no charset or a wrong one.
          type: string
        locale:
          description: A BCP 47 tag, which settles ambiguous numbers and dates.
          type: string
        currency:
          description: An ISO 4217 code, which settles a bare `$`.
          type: string
        timezone:
          description: The IANA time zone of the page's dates.
          type: string
        now:
          description: "The instant that relative dates count from. Default: the clock."
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        timeoutMs:
          description: A deadline for the whole request, where it is shorter than the service's own.
          type: integer
          minimum: 1
          maximum: 9007199254740991
        render:
          description: "Whether a browser builds the page: `never` (default), `always`, or `auto` where it looks built by scripts."
          type: string
          enum:
            - never
            - auto
            - always
        maxPages:
          description: Follows the list from `url`, for at most this many pages. `{page}` in `url` counts from 1. Default 1.
          type: integer
          minimum: 1
          maximum: 1000000
        details:
          description: Also reads each record's `url` as an item, within the list's site, and gives that as the record's `details`.
          type: boolean
        delayMs:
          description: The least time between requests to one host, with `maxPages` or `details`. Default 1000.
          type: integer
          minimum: 0
          maximum: 3600000
        robots:
          description: Whether followed links obey robots.txt and its crawl delay. Default true.
          type: boolean
        clues:
          description: 'For the method `clue`: what every record holds. Default `["price"]`.'
          minItems: 1
          maxItems: 16
          type: array
          items:
            anyOf:
              - type: string
                enum:
                  - price
                  - date
                  - postcode
                  - phone
                  - email
              - type: object
                properties:
                  terms:
                    minItems: 1
                    maxItems: 1000
                    type: array
                    items:
                      type: string
                      minLength: 1
                      maxLength: 200
                required:
                  - terms
                additionalProperties: false
              - type: object
                properties:
                  pattern:
                    type: string
                    minLength: 1
                    maxLength: 1000
                required:
                  - pattern
                additionalProperties: false
        headers:
          description: Sent with the fetch.
          type: object
          properties:
            user-agent:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            accept-language:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            cookie:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            authorization:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
          additionalProperties: false
      additionalProperties: false
      anyOf:
        - required:
            - html
        - required:
            - json
        - required:
            - url
    Answer:
      type: object
      properties:
        url:
          description: The page's address, after any redirects.
          type:
            - string
            - "null"
        model:
          type: string
        revision:
          type: string
        pageType:
          type: string
          enum:
            - list
            - item
            - other
          description: An `item` page is about one thing. Of a page that is no `list`, only comments and reviews are main lists.
        nextPage:
          description: The address of the list's next page.
          type:
            - string
            - "null"
        total:
          anyOf:
            - type: integer
              minimum: 0
              maximum: 9007199254740991
            - type: "null"
          description: How many records the site says that the whole list has.
        warnings:
          type: array
          items:
            type: object
            properties:
              code:
                type: string
                description: Such as `script-rendered`, `blocked`, `more-available`, `undecodable-bytes`, `clue-not-found` or
                  `clue-not-in-list`.
              message:
                type: string
            required:
              - code
              - message
          description: They keep a failure from looking like an empty list.
        truncated:
          description: "With `limit`: how many records were left out."
          type: integer
          minimum: 0
          maximum: 9007199254740991
        rendered:
          description: "With `render`: whether a browser built the page."
          type: boolean
        pages:
          description: "With `maxPages`: the pages that were read."
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              records:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            required:
              - url
              - records
        stopped:
          description: "With `maxPages`: why the list was followed no further."
          type: string
          enum:
            - last-page
            - max-pages
            - deadline
            - repeated
            - robots
            - other-site
            - more-available
            - failed
        complete:
          description: "With `maxPages`: whether the list was read to its end, and nothing says that there is more."
          type: boolean
        repeats:
          description: "With `maxPages`: how many records were left out as copies."
          type: integer
          minimum: 0
          maximum: 9007199254740991
        unreadDetails:
          description: "With `details`: how many records' own pages could not be read."
          type: integer
          minimum: 0
          maximum: 9007199254740991
        regions:
          type: array
          items:
            type: object
            properties:
              pageUrl:
                description: "With `maxPages`: the address of the region's page."
                type: string
              source:
                description: Whether the list is in the page's tree or in its JSON.
                type: string
                enum:
                  - dom
                  - json
              xpath:
                type: string
                description: Resolves with `document.evaluate` in a browser that parsed the same bytes.
              role:
                type: string
                enum:
                  - main
                  - secondary
              layout:
                type: string
                enum:
                  - flat
                  - nested
                  - multi-part
                  - intertwined
                  - threaded
                  - item
              confidence:
                type: number
                minimum: 0
                maximum: 1
                description: An estimate of the chance that the records are right.
              selector:
                description: A CSS selector that matches exactly these records, where one can.
                type:
                  - string
                  - "null"
              notes:
                type: array
                items:
                  type: object
                  properties:
                    xpath:
                      type: string
                    text:
                      type: string
                  required:
                    - xpath
                    - text
                description: "What stands in the region and belongs to no record: headings, header rows, pagers."
              columns:
                type: array
                items:
                  type: string
                description: The keys of `fields`, in order.
              sources:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: object
                  properties:
                    column:
                      description: A key of `fields`. Null for a value that no column shows, such as an address.
                      type:
                        - string
                        - "null"
                    confidence:
                      type: number
                      minimum: 0
                      maximum: 1
                      description: An estimate of the chance that a value is right.
                  required:
                    - column
                    - confidence
                description: "For each typed field that some record has: where it came from."
              mapping:
                description: "With a schema: where each of its keys came from."
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  anyOf:
                    - type: object
                      properties:
                        from:
                          type: string
                          description: A typed field (`price.amount`), a column (`fields.weight`), or `css`. It starts with `details.` where the
                            records' own pages have it.
                        confidence:
                          type: number
                          minimum: 0
                          maximum: 1
                      required:
                        - from
                        - confidence
                    - type: "null"
              detailColumns:
                description: "With `details`: the keys of `details.fields`."
                type: array
                items:
                  type: string
              records:
                type: array
                items:
                  type: object
                  properties:
                    xpaths:
                      type: array
                      items:
                        type: string
                      description: The record's nodes. A last step may be `text()[n]`.
                    text:
                      type: string
                      description: What a reader sees.
                    id:
                      description: The page's own key for the record, such as a SKU or a post's anchor.
                      type:
                        - string
                        - "null"
                    title:
                      type:
                        - string
                        - "null"
                    url:
                      description: The record's own page. For a post, its permalink.
                      type:
                        - string
                        - "null"
                    image:
                      type:
                        - string
                        - "null"
                    price:
                      anyOf:
                        - type: object
                          properties:
                            amount:
                              type: number
                            max:
                              description: The high end of a range.
                              type: number
                            currency:
                              description: An ISO 4217 code. Null for a bare `$` that nothing settles.
                              type:
                                - string
                                - "null"
                            text:
                              type: string
                              description: As the page writes it.
                          required:
                            - amount
                            - currency
                            - text
                        - type: "null"
                    regularPrice:
                      anyOf:
                        - type: object
                          properties:
                            amount:
                              type: number
                            max:
                              description: The high end of a range.
                              type: number
                            currency:
                              description: An ISO 4217 code. Null for a bare `$` that nothing settles.
                              type:
                                - string
                                - "null"
                            text:
                              type: string
                              description: As the page writes it.
                          required:
                            - amount
                            - currency
                            - text
                        - type: "null"
                      description: The price before a reduction.
                    availability:
                      anyOf:
                        - type: string
                          enum:
                            - in-stock
                            - out-of-stock
                            - pre-order
                            - back-order
                        - type: "null"
                    date:
                      anyOf:
                        - type: object
                          properties:
                            iso:
                              description: ISO 8601, only as precise as the page is.
                              type:
                                - string
                                - "null"
                            end:
                              description: The last day or time of a range.
                              type: string
                            text:
                              type: string
                          required:
                            - iso
                            - text
                        - type: "null"
                    author:
                      type:
                        - string
                        - "null"
                    body:
                      description: A post's message or summary, without the author's box and buttons.
                      type:
                        - string
                        - "null"
                    group:
                      description: The heading that the record stands under.
                      type:
                        - string
                        - "null"
                    replyTo:
                      anyOf:
                        - type: integer
                          minimum: 0
                          maximum: 9007199254740991
                        - type: "null"
                      description: The index of the record that a threaded comment answers.
                    brand:
                      description: The maker.
                      type:
                        - string
                        - "null"
                    rating:
                      anyOf:
                        - type: object
                          properties:
                            value:
                              type:
                                - number
                                - "null"
                            best:
                              description: The top of the scale.
                              type:
                                - number
                                - "null"
                            count:
                              description: Of reviews.
                              type:
                                - number
                                - "null"
                          required:
                            - value
                            - best
                            - count
                        - type: "null"
                    organization:
                      description: The employer, seller, publisher or host.
                      type:
                        - string
                        - "null"
                    location:
                      description: The place, venue or address.
                      type:
                        - string
                        - "null"
                    fields:
                      type: object
                      propertyNames:
                        type: string
                      additionalProperties:
                        type:
                          - string
                          - "null"
                      description: Every aligned column as text, under the keys in `columns`.
                    data:
                      description: "With a schema: exactly its keys, each of its type or null."
                      type: object
                      propertyNames:
                        type: string
                      additionalProperties: {}
                    pointer:
                      description: "For a list in JSON: the record's JSON Pointer."
                      type: string
                    html:
                      description: The record's markup, with `include=html`.
                      type: string
                    markdown:
                      description: The record as Markdown, with `include=markdown`.
                      type: string
                    bodyMarkdown:
                      description: Its body as Markdown, where it has one.
                      type: string
                    details:
                      description: "With `details`: the record of its own page, or why that could not be read. Null where there was none to
                        read."
                      anyOf:
                        - anyOf:
                            - type: object
                              properties:
                                xpaths:
                                  type: array
                                  items:
                                    type: string
                                  description: The record's nodes. A last step may be `text()[n]`.
                                text:
                                  type: string
                                  description: What a reader sees.
                                id:
                                  description: The page's own key for the record, such as a SKU or a post's anchor.
                                  type:
                                    - string
                                    - "null"
                                title:
                                  type:
                                    - string
                                    - "null"
                                url:
                                  description: The record's own page. For a post, its permalink.
                                  type:
                                    - string
                                    - "null"
                                image:
                                  type:
                                    - string
                                    - "null"
                                price:
                                  anyOf:
                                    - type: object
                                      properties:
                                        amount:
                                          type: number
                                        max:
                                          description: The high end of a range.
                                          type: number
                                        currency:
                                          description: An ISO 4217 code. Null for a bare `$` that nothing settles.
                                          type:
                                            - string
                                            - "null"
                                        text:
                                          type: string
                                          description: As the page writes it.
                                      required:
                                        - amount
                                        - currency
                                        - text
                                    - type: "null"
                                regularPrice:
                                  anyOf:
                                    - type: object
                                      properties:
                                        amount:
                                          type: number
                                        max:
                                          description: The high end of a range.
                                          type: number
                                        currency:
                                          description: An ISO 4217 code. Null for a bare `$` that nothing settles.
                                          type:
                                            - string
                                            - "null"
                                        text:
                                          type: string
                                          description: As the page writes it.
                                      required:
                                        - amount
                                        - currency
                                        - text
                                    - type: "null"
                                  description: The price before a reduction.
                                availability:
                                  anyOf:
                                    - type: string
                                      enum:
                                        - in-stock
                                        - out-of-stock
                                        - pre-order
                                        - back-order
                                    - type: "null"
                                date:
                                  anyOf:
                                    - type: object
                                      properties:
                                        iso:
                                          description: ISO 8601, only as precise as the page is.
                                          type:
                                            - string
                                            - "null"
                                        end:
                                          description: The last day or time of a range.
                                          type: string
                                        text:
                                          type: string
                                      required:
                                        - iso
                                        - text
                                    - type: "null"
                                author:
                                  type:
                                    - string
                                    - "null"
                                body:
                                  description: A post's message or summary, without the author's box and buttons.
                                  type:
                                    - string
                                    - "null"
                                group:
                                  description: The heading that the record stands under.
                                  type:
                                    - string
                                    - "null"
                                replyTo:
                                  anyOf:
                                    - type: integer
                                      minimum: 0
                                      maximum: 9007199254740991
                                    - type: "null"
                                  description: The index of the record that a threaded comment answers.
                                brand:
                                  description: The maker.
                                  type:
                                    - string
                                    - "null"
                                rating:
                                  anyOf:
                                    - type: object
                                      properties:
                                        value:
                                          type:
                                            - number
                                            - "null"
                                        best:
                                          description: The top of the scale.
                                          type:
                                            - number
                                            - "null"
                                        count:
                                          description: Of reviews.
                                          type:
                                            - number
                                            - "null"
                                      required:
                                        - value
                                        - best
                                        - count
                                    - type: "null"
                                organization:
                                  description: The employer, seller, publisher or host.
                                  type:
                                    - string
                                    - "null"
                                location:
                                  description: The place, venue or address.
                                  type:
                                    - string
                                    - "null"
                                fields:
                                  type: object
                                  propertyNames:
                                    type: string
                                  additionalProperties:
                                    type:
                                      - string
                                      - "null"
                                  description: Every aligned column as text, under the keys in `columns`.
                                data:
                                  description: "With a schema: exactly its keys, each of its type or null."
                                  type: object
                                  propertyNames:
                                    type: string
                                  additionalProperties: {}
                                pointer:
                                  description: "For a list in JSON: the record's JSON Pointer."
                                  type: string
                                html:
                                  description: The record's markup, with `include=html`.
                                  type: string
                                markdown:
                                  description: The record as Markdown, with `include=markdown`.
                                  type: string
                                bodyMarkdown:
                                  description: Its body as Markdown, where it has one.
                                  type: string
                              required:
                                - xpaths
                                - text
                                - id
                                - title
                                - url
                                - image
                                - price
                                - regularPrice
                                - availability
                                - date
                                - author
                                - body
                                - group
                                - replyTo
                                - brand
                                - rating
                                - organization
                                - location
                                - fields
                            - type: object
                              properties:
                                problem:
                                  type: object
                                  properties:
                                    type:
                                      type: string
                                      const: about:blank
                                    title:
                                      type: string
                                    status:
                                      type: integer
                                      minimum: 400
                                      maximum: 599
                                    code:
                                      type: string
                                      enum:
                                        - invalid-request
                                        - unauthorized
                                        - forbidden
                                        - address-refused
                                        - not-found
                                        - unknown-model
                                        - request-timeout
                                        - conflict
                                        - too-large
                                        - unsupported-media-type
                                        - too-complex
                                        - extract-timeout
                                        - not-html
                                        - bad-example
                                        - train-timeout
                                        - internal
                                        - fetch-failed
                                        - render-failed
                                        - overloaded
                                        - store-unavailable
                                        - fetch-timeout
                                        - render-timeout
                                    retryable:
                                      type: boolean
                                      description: Whether the same request may succeed later.
                                    detail:
                                      type: string
                                      description: What went wrong, and what to do.
                                    upstreamStatus:
                                      description: With `fetch-failed`, the status that the server gave.
                                      type: integer
                                      minimum: 100
                                      maximum: 999
                                  required:
                                    - type
                                    - title
                                    - status
                                    - code
                                    - retryable
                                    - detail
                              required:
                                - problem
                        - type: "null"
                  required:
                    - xpaths
                    - text
                    - id
                    - title
                    - url
                    - image
                    - price
                    - regularPrice
                    - availability
                    - date
                    - author
                    - body
                    - group
                    - replyTo
                    - brand
                    - rating
                    - organization
                    - location
                    - fields
                description: In reading order.
              labels:
                description: The label of each node inside the region, with `include=labels`.
                type: array
                items:
                  type: object
                  properties:
                    xpath:
                      type: string
                    label:
                      type: string
                      enum:
                        - REGION
                        - SUBREG
                        - REC-S
                        - REC-B
                        - REC-I
                        - REGNOT
                        - RECCMP
                        - OTHNOD
                  required:
                    - xpath
                    - label
            required:
              - xpath
              - role
              - layout
              - confidence
              - selector
              - notes
              - columns
              - sources
              - records
          description: Best first. Empty for a page with no records.
      required:
        - url
        - model
        - revision
        - pageType
        - nextPage
        - total
        - warnings
        - regions
    TrainRequest:
      type: object
      properties:
        name:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$
          description: The model that gets the new revision.
        base:
          description: The model to adapt, as `name` or `name@revision`. Null trains from nothing. Default `default`, or with
            `add` the kept examples' base.
          anyOf:
            - type: string
              minLength: 1
              maxLength: 200
            - type: "null"
        examples:
          type: array
          items:
            type: object
            properties:
              html:
                description: The page. It is never decoded again.
                type: string
              url:
                description: Fetched inside the job, unless there is `html`.
                type: string
                maxLength: 8192
                format: uri
              headers:
                description: Sent with the fetch.
                type: object
                properties:
                  user-agent:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  accept-language:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  cookie:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  authorization:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                additionalProperties: false
              records:
                description: A CSS selector whose every match is a record, or a list of such selectors, one a region.
                anyOf:
                  - type: string
                    minLength: 1
                    maxLength: 2000
                  - minItems: 1
                    maxItems: 100
                    type: array
                    items:
                      type: string
                      minLength: 1
                      maxLength: 2000
              scope:
                description: The page is about one thing, and `fields` are values of that.
                type: string
                const: item
              regions:
                description: As /extract answers them. A field that was corrected in them is learnt. An empty list means that the page
                  has no records.
                type: array
                items:
                  type: object
                  properties:
                    layout: {}
                    records:
                      type: array
                      items:
                        type: object
                        properties:
                          xpaths:
                            type: array
                            items:
                              type: string
                        required:
                          - xpaths
                        additionalProperties: {}
                  required:
                    - records
              samples:
                description: A piece of text from each of two or more records. The rest of their list is inferred.
                minItems: 2
                maxItems: 100
                type: array
                items:
                  type: string
                  minLength: 1
                  maxLength: 2000
              fields:
                description: Each key's value in one or more records. Alone, the records are the list that holds them.
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: array
                  items:
                    anyOf:
                      - type: string
                        minLength: 1
                        maxLength: 100000
                        pattern: \S
                      - type: number
              optional:
                description: Paths of zones whose lists count neither for nor against.
                type: array
                items:
                  type: string
            additionalProperties: false
            description: Has `html` or `url`, and one of `records`, `regions` and `samples`, or else `fields` or `label` attributes
              in the page.
        add:
          description: Learns from the name's kept examples too, and keeps all with the new revision.
          type: boolean
        keep:
          description: Keeps the examples with the new revision, so that more can be added.
          type: boolean
        drop:
          description: "With `add`: the ids of kept examples to go on without."
          minItems: 0
          maxItems: 1000
          type: array
          items:
            type: string
            pattern: ^[0-9a-f]{16}$
        id:
          description: The job's id. A request that repeats it is given the same job.
          type: string
          pattern: ^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$
        validation:
          description: Scored, and not learnt from.
          type: array
          items:
            type: object
            properties:
              html:
                description: The page. It is never decoded again.
                type: string
              url:
                description: Fetched inside the job, unless there is `html`.
                type: string
                maxLength: 8192
                format: uri
              headers:
                description: Sent with the fetch.
                type: object
                properties:
                  user-agent:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  accept-language:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  cookie:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                  authorization:
                    type: string
                    minLength: 1
                    maxLength: 16384
                    pattern: ^[\t\x20-\x7e\x80-\xff]*$
                additionalProperties: false
              records:
                description: A CSS selector whose every match is a record, or a list of such selectors, one a region.
                anyOf:
                  - type: string
                    minLength: 1
                    maxLength: 2000
                  - minItems: 1
                    maxItems: 100
                    type: array
                    items:
                      type: string
                      minLength: 1
                      maxLength: 2000
              scope:
                description: The page is about one thing, and `fields` are values of that.
                type: string
                const: item
              regions:
                description: As /extract answers them. A field that was corrected in them is learnt. An empty list means that the page
                  has no records.
                type: array
                items:
                  type: object
                  properties:
                    layout: {}
                    records:
                      type: array
                      items:
                        type: object
                        properties:
                          xpaths:
                            type: array
                            items:
                              type: string
                        required:
                          - xpaths
                        additionalProperties: {}
                  required:
                    - records
              samples:
                description: A piece of text from each of two or more records. The rest of their list is inferred.
                minItems: 2
                maxItems: 100
                type: array
                items:
                  type: string
                  minLength: 1
                  maxLength: 2000
              fields:
                description: Each key's value in one or more records. Alone, the records are the list that holds them.
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: array
                  items:
                    anyOf:
                      - type: string
                        minLength: 1
                        maxLength: 100000
                        pattern: \S
                      - type: number
              optional:
                description: Paths of zones whose lists count neither for nor against.
                type: array
                items:
                  type: string
            additionalProperties: false
            description: Has `html` or `url`, and one of `records`, `regions` and `samples`, or else `fields` or `label` attributes
              in the page.
        options:
          default: {}
          type: object
          properties:
            loss:
              description: "`record` (default), or the paper's `region`."
              type: string
              enum:
                - record
                - region
            C:
              description: How much fitting the examples counts against staying near the base.
              type: number
              exclusiveMinimum: 0
              maximum: 1000000
            epsilon:
              description: The precision at which training stops.
              type: number
              exclusiveMinimum: 0
              maximum: 1000000
          additionalProperties: false
        activate:
          default: true
          description: With false, the revision serves only as `name@revision` until it is promoted.
          type: boolean
      required:
        - name
        - examples
      additionalProperties: false
    Job:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          type: string
          enum:
            - queued
            - running
            - done
            - failed
            - cancelled
        progress:
          type: number
          minimum: 0
          maximum: 1
        result:
          anyOf:
            - type: object
              properties:
                revision:
                  type: string
                base:
                  description: The `name@revision` that was adapted.
                  type:
                    - string
                    - "null"
                activated:
                  type: boolean
                examples:
                  type: object
                  properties:
                    before:
                      anyOf:
                        - type: object
                          properties:
                            pageF1:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The mean F1 of the pages that have records. Null if none has.
                            exact:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The share of those pages with every record right and none wrong.
                            quiet:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The share of the pages without records on which none is found.
                          required:
                            - pageF1
                            - exact
                            - quiet
                        - type: "null"
                      description: With the base model. Null without one.
                    after:
                      type: object
                      properties:
                        pageF1:
                          anyOf:
                            - type: number
                              minimum: 0
                              maximum: 1
                            - type: "null"
                          description: The mean F1 of the pages that have records. Null if none has.
                        exact:
                          anyOf:
                            - type: number
                              minimum: 0
                              maximum: 1
                            - type: "null"
                          description: The share of those pages with every record right and none wrong.
                        quiet:
                          anyOf:
                            - type: number
                              minimum: 0
                              maximum: 1
                            - type: "null"
                          description: The share of the pages without records on which none is found.
                      required:
                        - pageF1
                        - exact
                        - quiet
                      description: With the new revision.
                    pages:
                      type: array
                      items:
                        type: object
                        properties:
                          records:
                            type: integer
                            minimum: 0
                            maximum: 9007199254740991
                          before:
                            anyOf:
                              - type: number
                                minimum: 0
                                maximum: 1
                              - type: "null"
                          after:
                            type: number
                            minimum: 0
                            maximum: 1
                        required:
                          - records
                          - before
                          - after
                      description: "In the request's order, and then the kept examples, newest first: the records that each page was taken to
                        have, and its F1."
                  required:
                    - before
                    - after
                    - pages
                validation:
                  anyOf:
                    - type: object
                      properties:
                        before:
                          anyOf:
                            - type: object
                              properties:
                                pageF1:
                                  anyOf:
                                    - type: number
                                      minimum: 0
                                      maximum: 1
                                    - type: "null"
                                  description: The mean F1 of the pages that have records. Null if none has.
                                exact:
                                  anyOf:
                                    - type: number
                                      minimum: 0
                                      maximum: 1
                                    - type: "null"
                                  description: The share of those pages with every record right and none wrong.
                                quiet:
                                  anyOf:
                                    - type: number
                                      minimum: 0
                                      maximum: 1
                                    - type: "null"
                                  description: The share of the pages without records on which none is found.
                              required:
                                - pageF1
                                - exact
                                - quiet
                            - type: "null"
                          description: With the base model. Null without one.
                        after:
                          type: object
                          properties:
                            pageF1:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The mean F1 of the pages that have records. Null if none has.
                            exact:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The share of those pages with every record right and none wrong.
                            quiet:
                              anyOf:
                                - type: number
                                  minimum: 0
                                  maximum: 1
                                - type: "null"
                              description: The share of the pages without records on which none is found.
                          required:
                            - pageF1
                            - exact
                            - quiet
                          description: With the new revision.
                        pages:
                          type: array
                          items:
                            type: object
                            properties:
                              records:
                                type: integer
                                minimum: 0
                                maximum: 9007199254740991
                              before:
                                anyOf:
                                  - type: number
                                    minimum: 0
                                    maximum: 1
                                  - type: "null"
                              after:
                                type: number
                                minimum: 0
                                maximum: 1
                            required:
                              - records
                              - before
                              - after
                          description: "In the request's order, and then the kept examples, newest first: the records that each page was taken to
                            have, and its F1."
                      required:
                        - before
                        - after
                        - pages
                    - type: "null"
                previous:
                  description: The revision that was active before.
                  type:
                    - string
                    - "null"
                fields:
                  description: "For each taught field: the records that it was learnt from, and those in which it is found."
                  type: array
                  items:
                    type: object
                    properties:
                      key:
                        type: string
                      filled:
                        type: integer
                        minimum: 0
                        maximum: 9007199254740991
                      records:
                        type: integer
                        minimum: 0
                        maximum: 9007199254740991
                    required:
                      - key
                      - filled
                      - records
                warnings:
                  description: "`field-not-learnt`, `ambiguous-value`, `unmarked-rows` or `unknown-example`."
                  type: array
                  items:
                    type: object
                    properties:
                      code:
                        type: string
                      message:
                        type: string
                    required:
                      - code
                      - message
              required:
                - revision
                - base
                - activated
                - examples
                - validation
            - type: "null"
          description: Once the job is `done`.
        error:
          anyOf:
            - type: object
              properties:
                type:
                  type: string
                  const: about:blank
                title:
                  type: string
                status:
                  type: integer
                  minimum: 400
                  maximum: 599
                code:
                  type: string
                  enum:
                    - invalid-request
                    - unauthorized
                    - forbidden
                    - address-refused
                    - not-found
                    - unknown-model
                    - request-timeout
                    - conflict
                    - too-large
                    - unsupported-media-type
                    - too-complex
                    - extract-timeout
                    - not-html
                    - bad-example
                    - train-timeout
                    - internal
                    - fetch-failed
                    - render-failed
                    - overloaded
                    - store-unavailable
                    - fetch-timeout
                    - render-timeout
                retryable:
                  type: boolean
                  description: Whether the same request may succeed later.
                detail:
                  type: string
                  description: What went wrong, and what to do.
                upstreamStatus:
                  description: With `fetch-failed`, the status that the server gave.
                  type: integer
                  minimum: 100
                  maximum: 999
              required:
                - type
                - title
                - status
                - code
                - retryable
                - detail
            - type: "null"
          description: Once it has `failed`.
        createdAt:
          type: string
          description: In ISO 8601.
        startedAt:
          anyOf:
            - type: string
              description: In ISO 8601.
            - type: "null"
        finishedAt:
          anyOf:
            - type: string
              description: In ISO 8601.
            - type: "null"
      required:
        - id
        - name
        - status
        - progress
        - result
        - error
        - createdAt
        - startedAt
        - finishedAt
    Model:
      type: object
      properties:
        name:
          type: string
        active:
          description: The revision that the name alone stands for.
          type:
            - string
            - "null"
        readOnly:
          type: boolean
        revisions:
          type: array
          items:
            type: object
            properties:
              revision:
                type: string
                description: A hash of the model, and of the examples that it keeps.
              createdAt:
                anyOf:
                  - type: string
                    description: In ISO 8601.
                  - type: "null"
              source:
                type: string
                description: "`trained`, `imported`, `built-in`, or `recovered` from a damaged index."
              base:
                description: The `name@revision` that was adapted.
                type:
                  - string
                  - "null"
            required:
              - revision
              - createdAt
              - source
              - base
          description: Oldest first.
      required:
        - name
        - active
        - readOnly
        - revisions
    ModelList:
      type: object
      properties:
        models:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              active:
                description: The revision that the name alone stands for.
                type:
                  - string
                  - "null"
              readOnly:
                type: boolean
              revisions:
                type: array
                items:
                  type: object
                  properties:
                    revision:
                      type: string
                      description: A hash of the model, and of the examples that it keeps.
                    createdAt:
                      anyOf:
                        - type: string
                          description: In ISO 8601.
                        - type: "null"
                    source:
                      type: string
                      description: "`trained`, `imported`, `built-in`, or `recovered` from a damaged index."
                    base:
                      description: The `name@revision` that was adapted.
                      type:
                        - string
                        - "null"
                  required:
                    - revision
                    - createdAt
                    - source
                    - base
                description: Oldest first.
            required:
              - name
              - active
              - readOnly
              - revisions
      required:
        - models
    ExampleList:
      type: object
      properties:
        name:
          type: string
        revision:
          type: string
        base:
          description: What they were learnt on top of, or the revision itself if it kept none.
          type:
            - string
            - "null"
        examples:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              url:
                type:
                  - string
                  - "null"
              title:
                description: The page's.
                type:
                  - string
                  - "null"
              records:
                type: integer
                minimum: 0
                maximum: 9007199254740991
              fields:
                type: array
                items:
                  type: string
                description: The keys that it teaches.
              createdAt:
                type: string
                description: In ISO 8601.
            required:
              - id
              - url
              - title
              - records
              - fields
              - createdAt
          description: Oldest first.
      required:
        - name
        - revision
        - base
        - examples
    Example:
      type: object
      properties:
        html:
          description: The page. It is never decoded again.
          type: string
        url:
          description: Fetched inside the job, unless there is `html`.
          type: string
          maxLength: 8192
          format: uri
        headers:
          description: Sent with the fetch.
          type: object
          properties:
            user-agent:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            accept-language:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            cookie:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
            authorization:
              type: string
              minLength: 1
              maxLength: 16384
              pattern: ^[\t\x20-\x7e\x80-\xff]*$
          additionalProperties: false
        records:
          description: A CSS selector whose every match is a record, or a list of such selectors, one a region.
          anyOf:
            - type: string
              minLength: 1
              maxLength: 2000
            - minItems: 1
              maxItems: 100
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 2000
        scope:
          description: The page is about one thing, and `fields` are values of that.
          type: string
          const: item
        regions:
          description: As /extract answers them. A field that was corrected in them is learnt. An empty list means that the page
            has no records.
          type: array
          items:
            type: object
            properties:
              layout: {}
              records:
                type: array
                items:
                  type: object
                  properties:
                    xpaths:
                      type: array
                      items:
                        type: string
                  required:
                    - xpaths
                  additionalProperties: {}
            required:
              - records
        samples:
          description: A piece of text from each of two or more records. The rest of their list is inferred.
          minItems: 2
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 2000
        fields:
          description: Each key's value in one or more records. Alone, the records are the list that holds them.
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: array
            items:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                  pattern: \S
                - type: number
        optional:
          description: Paths of zones whose lists count neither for nor against.
          type: array
          items:
            type: string
      additionalProperties: false
      description: Has `html` or `url`, and one of `records`, `regions` and `samples`, or else `fields` or `label` attributes
        in the page.
    ModelFile:
      type: object
      properties:
        format:
          type: string
          const: skoga-model
        version:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        revision:
          type: string
      required:
        - format
        - version
        - revision
      additionalProperties: {}
      description: A model, complete in itself. Its other fields are not part of the API.
    ActivateRequest:
      type: object
      properties:
        revision:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the revisions that GET /models lists.
      required:
        - revision
      additionalProperties: false
    ChangedModel:
      type: object
      properties:
        name:
          type: string
        active:
          description: The revision that the name alone stands for.
          type:
            - string
            - "null"
        readOnly:
          type: boolean
        revisions:
          type: array
          items:
            type: object
            properties:
              revision:
                type: string
                description: A hash of the model, and of the examples that it keeps.
              createdAt:
                anyOf:
                  - type: string
                    description: In ISO 8601.
                  - type: "null"
              source:
                type: string
                description: "`trained`, `imported`, `built-in`, or `recovered` from a damaged index."
              base:
                description: The `name@revision` that was adapted.
                type:
                  - string
                  - "null"
            required:
              - revision
              - createdAt
              - source
              - base
          description: Oldest first.
        revision:
          type: string
          description: The one that was imported or promoted.
      required:
        - name
        - active
        - readOnly
        - revisions
        - revision
    Problem:
      type: object
      properties:
        type:
          type: string
          const: about:blank
        title:
          type: string
        status:
          type: integer
          minimum: 400
          maximum: 599
        code:
          type: string
          enum:
            - invalid-request
            - unauthorized
            - forbidden
            - address-refused
            - not-found
            - unknown-model
            - request-timeout
            - conflict
            - too-large
            - unsupported-media-type
            - too-complex
            - extract-timeout
            - not-html
            - bad-example
            - train-timeout
            - internal
            - fetch-failed
            - render-failed
            - overloaded
            - store-unavailable
            - fetch-timeout
            - render-timeout
        retryable:
          type: boolean
          description: Whether the same request may succeed later.
        detail:
          type: string
          description: What went wrong, and what to do.
        upstreamStatus:
          description: With `fetch-failed`, the status that the server gave.
          type: integer
          minimum: 100
          maximum: 999
      required:
        - type
        - title
        - status
        - code
        - retryable
        - detail
