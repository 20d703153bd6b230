FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY src src
RUN npm run build

FROM node:26-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM node:26-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4000 XDG_STATE_HOME=/var/lib
WORKDIR /app
COPY package.json LICENSE ./
COPY schema schema
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
# The default store. A new volume copies this directory's owner and mode.
RUN install -d -o 1000 -g 1000 -m 700 /var/lib/toolgraph
VOLUME /var/lib/toolgraph
# The image's "node" user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4000
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
# No shell and no npm in between, so SIGTERM reaches Node.
ENTRYPOINT ["node", "dist/main.js"]
CMD ["serve"]
