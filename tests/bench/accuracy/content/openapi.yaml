openapi: 3.0.3
info: {title: Lending Library, version: 2.4.0, description: Books and loans of a small library.}
servers:
  - {url: /api, description: Live}
  - {url: /api/sandbox, description: Sandbox}
tags:
  - {name: books, description: The catalogue}
  - {name: loans, description: What is on loan}
paths:
  /books:
    get:
      tags: [books]
      summary: List the catalogue
      parameters:
        - name: genre
          in: query
          description: Only this kind of book
          schema: {type: string, enum: [novel, poetry, history]}
        - {name: limit, in: query, description: Most results, schema: {type: integer, default: 20}}
      responses:
        "200": {description: The matching books}
    post:
      tags: [books]
      summary: Add a book
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Book"}}
      responses:
        "201": {description: The book was added}
        "409": {description: The title is taken}
  /books/{bookId}:
    parameters:
      - {name: bookId, in: path, required: true, schema: {type: integer}}
    get:
      tags: [books]
      summary: Find a book by number
      responses:
        "200": {description: The book}
        "404": {description: Unknown number}
    delete:
      tags: [books]
      summary: Withdraw a book
      responses:
        "200": {description: The book was withdrawn}
        "404": {description: Unknown number}
  /loans:
    get:
      tags: [loans]
      summary: List current loans
      security: [{libraryKey: []}]
      responses:
        "200": {description: The loans}
        "401": {description: Bad or missing key}
components:
  securitySchemes:
    libraryKey: {type: apiKey, in: header, name: X-Api-Key}
  schemas:
    Book:
      type: object
      required: [title]
      properties:
        title: {type: string, example: Persuasion}
        pages: {type: integer, example: 249}
    Loan:
      type: object
      properties:
        borrower: {type: string}
        due: {type: string, format: date}
