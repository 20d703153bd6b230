openapi: 3.0.3
info: { title: Orkeia, version: "1" }
paths:
  /tools:
    get:
      operationId: tools
      responses:
        "200":
          description: Every tool
          content:
            application/json:
              schema:
                type: object
                properties:
                  data: { type: array, items: { $ref: "#/components/schemas/Tool" } }
components:
  schemas:
    Tool:
      type: object
      properties:
        id: { type: string }
        name: { type: string }
        description: { type: string }
        code: { type: string }
        entryFunctionName: { type: string }
        sectors: { type: array, items: { type: string } }
        publisher: { type: string }
        enabled: { type: boolean }
        environments: { type: array, items: { type: string } }
        mcp: { type: object, properties: { url: { type: string }, transport: { type: string } } }
        createdAt: { type: string }
