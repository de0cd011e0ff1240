FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY scripts scripts
COPY src src
RUN npm run build

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-slim
# DNS lookups block threads of libuv's pool, and by default two slow ones hold up every fetch.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 SKOGA_DATA_DIR=/data UV_THREADPOOL_SIZE=64
WORKDIR /app
COPY package.json LICENSE ./
COPY weights weights
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN mkdir /data && chown node:node /data
# The user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["sh", "/app/dist/server/allocator.sh", "node", "/app/dist/cli/main.js"]
CMD ["serve"]
