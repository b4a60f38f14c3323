"""Every word that the comparison of statements knows. Data only.

Words are split on spaces, `_` joins the words of a phrase, and in the groups below `/` joins
spellings of one thing. Lists of verbs and nouns give the base form.
"""

# A range of characters, of scripts that put no spaces between words.
IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"

# Grammar

ARTICLES = "a an the"
DETERMINERS = "this that these those our my its their your his her any each every all both"
PRONOUNS = "we i you it they he she there them us me"
FILLERS = """
    now currently still always please just simply really actually very again already anymore
    any_more any_longer these_days at_the_moment right_now going_forward from_now_on ever at_all
    make_sure make_sure_to be_sure_to remember_to ensure do_not_forget_to never_forget_to note_that
    directly exactly about around roughly approximately approx fully completely entirely strictly
    explicitly everywhere typically usually generally itself it_is_fine_to it_is_ok_to it_is_okay_to
    feel_free_to even not_even together straight_away ones normally as_well yet then here ~ ≈ 's
    officially successfully finally actively makes_it causes_it_to
"""
COPULAS = "is are am be been being"
PAST_COPULAS = "was were had did"
AUXILIARIES = "do does can may could might gets get"
MODALS = "must should shall has_to have_to needs_to need_to ought_to decided_to agreed_to"
NEGATIONS = """
    not no never none nothing nobody neither nor no_longer avoid avoids stop_using stopped_using
    no_need_to refrain_from asked_me_to_stop asked_to_stop told_me_to_stop asked_me_not_to
    nicht kein keine keinen nie niemals nunca jamás jamais pas não nao
    niet geen nooit non inte ikke değil tidak nein не нет không никогда
    不 禁 勿 沒 没
"""
PREPOSITIONS = "in on at to from into onto of as per under inside within across by via through with"
# These two say which case a statement is about, and so does a condition.
PURPOSES = "for during against behind outside between without"
CONDITIONS = """
    if when whenever unless while until once where except provided in_case as_long_as only_if
    only_when wenn falls si cuando quand lorsque quando если
"""
SEQUENCES = "before/prior_to/ahead_of after"
REASONS = """
    because since so so_that now_that due_to because_of otherwise to_avoid to_prevent to_protect
    in_order_to
"""
JOINERS = "and or but plus & which although though however whereas"
REJECTIONS = "instead_of rather_than in_place_of in_favor_of in_favour_of over"
EXAMPLES = "e.g e.g. for_example for_instance such_as like"
ADDITIONS = "also too additionally another second additional extra"
# Words that take back or narrow what stands before them.
LIMITS = """
    only but except unless if when until while however although though whereas instead sometimes
    maybe perhaps probably possibly allegedly supposedly apparently wrong false incorrect untrue
    outdated obsolete stale reverted undone previously formerly originally used_to was were
    no_longer anymore any_more actually correction update edit default optional optionally either or
    theory planned unconfirmed unverified deprecated superseded ignore disregard soon now alone
    together at_once temporarily mostly partly partially almost later yet
"""
PAST = """
    previously formerly originally initially historically used_to earlier yesterday ago back_then
    last_week last_month last_year last_quarter last_night last_sprint at_the_time this_morning
"""
FUTURE = """
    will would plan_to plans_to planning_to planned going_to todo next_week next_month next_year
    next_quarter next_sprint tomorrow eventually someday consider considering proposed proposal
    maybe perhaps might want_to wants_to intend_to hope_to
"""
PLAN_KEYS = "plan todo next idea proposal goal future roadmap option alternative question"
PAST_KEYS = "before old previous was history legacy example bad wrong problem symptom"
# Keys that introduce a statement and are no part of it.
EMPTY_KEYS = """
    note important rule reminder fact decision convention tip warning gotcha fyi remember nb what
    how_to_apply observation update critical policy preference claim summary lesson
"""
# Proofs pass over these words, and take the phrases of each group as one.
IDLE = "please currently now still always is are been = 's"
IDLE_OPENINGS = "we all"
SAME = """
    instead_of/rather_than/in_place_of must/has_to/have_to before/prior_to postgres/postgresql
    requires/needs require/need kubernetes/k8s mongodb/mongo not/never when/whenever
    live/lives/located/resides/reside maximum/max minimum/min repository/repo configuration/config
    database/db documentation/docs via/through every/each production/prod so_that/so
"""
# Each is read as the word that stands first in its group.
REWORDINGS = """
    postponed/pushed_back/put_off/delayed removed/got_rid_of/ripped_out/phased_out
    gone/no_longer_exists/is_no_more replaced/swapped_out licensed/relicensed
"""
HALF_DENIED = "only always just necessarily all every"
TWO_ENDS = "before/after from/to"
TURNS = "instead rather cannot off nobody"
# With one of these, a claim and its denial can both be true.
SOMETIMES = "some sometimes often may might occasionally most many few several"
# With one of these, a later statement proves nothing against an earlier one.
HEDGES = """
    maybe perhaps probably possibly may might could can either also too another one some sometimes
    often usually typically about around roughly approximately alternatively reportedly says said
    claims according thinks suggests suggested recommended
"""
# Two clauses say the same only if they have the same of these.
FORCE = "only/exclusively may/can/could/might or without unless/except until some/sometimes"
# Words that make the order of a list count.
ORDERED = "order then first priority sequence precedence pipeline respectively than > < -> → =>"
DIRECTIONS = "from to before after into"
COMPARING = "exceed than over above below under"
WITHDRAWING = "no_longer anymore any_more any_longer"
EXCEPTING = "if only_if only_when when whenever unless except for during"
EXCEPTIONS = "without unless except"
WHEREABOUTS = "in on inside within at from under"
# These lead from a change to its result.
RESULTS = "to with by"
MEANS = "with using via by through under"
SWITCHED = "enabled disabled on off set flag option mode"
BEFORE_SETTINGS = "to at after for in version"
CAUSES = "because due_to because_of so_that"
# In a remark on a new value, these may say that it holds for another case than the old one.
NARROWING = "this that these those here there for during applies apply affects concerns holds goes"
RESERVATIONS = "but except unless only until although though however"
# After one of these, a further item changes what was said.
CLOSING = "between only both either exactly just than"
WITH_NEGATION = "do does anymore any_more"
ENGLISH = """
    the and or is are be been does not never longer it its they we you this that each every must
    should with from because cannot
"""
FOREIGN = """
    der wir kein keine das den dem ist sind wird werden und mit auf von nicht ein eine im zu el la
    los las del en se con para por que un una le les des du est sont avec dans pour sur il di della
    sono het een van wordt niet em uma da nie och att yang
"""
# In another language, these before or after a number leave room for several.
FOREIGN_MANY = """
    auch unterstützt también soporta admite aussi também suporta anche ook также поддерживает
    也 支 持 も
"""
# And these only say that something has changed.
FOREIGN_IDLE = "ya mehr jetzt nun ahora maintenant ne plus agora já больше теперь 已 改 再 使"
OCCASIONS = "session run attempt day wave sprint week iteration cycle"
BOUNDS = """
    minimum/min/at_least/no_less_than/>=/≥
    minimum/and_later/and_up/and_above/or_newer/or_later/or_higher/or_above/or_more
    maximum/max/at_most/up_to/no_more_than/or_less/or_fewer/less_than/<=/≤
"""

# Verbs

# Seldom nouns, so they mark where the subject ends.
VERBS = """
    use have need require prefer keep write go live come take make allow accept expire contain
    include depend provide expose support send receive listen serve generate create delete remove
    add enable disable install define locate apply follow happen occur reside belong want like
    dislike hate love know speak own manage handle validate verify execute invoke publish emit wrap
    rotate retain hash encrypt compile connect consume produce put hold give get ask tell say mean
    become begin choose treat prevent enforce maintain implement configure edit modify rely reject
    exclude ignore forbid permit sit stay remain bind talk communicate persist authenticate approve
    exist wait indent explain respond obtain specify refuse migrate upgrade replace rename introduce
    declare deliver encode compress evaluate terminate investigate discuss decide pin ship
    fail succeed time_out times_out
"""
NOUN_VERBS = """
    run build test log deploy cache store return call read set start stop check commit push pull
    merge rebase squash format lint load save fetch import export host default point map work retry
    limit cap time pass mock review release update sync mount sign tag name print throw raise open
    close restart reset schedule trigger block skip target track report process parse render poll
    ping flush back last cost hit match reach route bump move switch change arrive end finish fall
    fix document resize answer reply crash break drop split sort list show cover scale batch stream
    request
"""
IRREGULAR = """
    have/has run/ran build/built rebuild/rebuilt show/shown write/wrote/written
    rewrite/rewrote/rewritten keep/kept go/goes/went/gone take/took/taken make/made send/sent
    hold/held give/gave/given get/got choose/chose/chosen find/found speak/spoke know/knew/known
    bind/bound throw/threw/thrown break/broke see/saw/seen begin/began say/said tell/told meet/met
    spend/spent leave/left learn/learnt come/came forbid/forbidden index/indices/indexes
"""
# Verbs and nouns that carry the value and say little themselves.
LIGHT = """
    use have run go live locate reside sit stay set configure define come put exist happen occur
    execute perform do apply follow take equal stand remain rely power handle manage located find
    serve base back appear
"""
LIGHT_NOUNS = "value thing project repo repository codebase directory folder dir version time"
# They say that a measure follows, and little else.
MEASURING = """
    last valid limit cap allow wrap start keep hold get give fire trigger send schedule expire need
    above below under exceed drop rate every length size long out deadline gate
"""
# What they take is one of many.
MANY_VALUED = """
    support depend include contain import export expose accept provide offer allow call know speak
    like love dislike hate add remove create delete modify edit touch fix read write send emit
    return throw raise handle cover test check see track watch mention reference integrate install
    review own implement ignore exclude skip work talk connect consume produce publish generate list
    show receive try evaluate visit attend learn affect block tag open
"""
# What they take is the only one, when they are passive or carry a preposition.
ONE_VALUED = """
    host write build hash store live locate reside define deploy pin default set limit cap expire
    own maintain manage back base name license serve keep retain schedule sign format lead assign
    mount go configure head encrypt point bind log power install listen declare bundle
"""
# What follows these is the one place where their subject is.
LOCATING = "store host live locate terminate assign declare"
# With these, a later value proves the earlier one out of date.
SETTING_VERBS = "pin default set limit cap expire retain keep last time_out times_out"
RECURRING = "run poll refresh sync rotate"
UPGRADING = "upgrade downgrade bump"
RETRYING = "retry"
# How these are done is a detail, and no condition.
MAKING = """
    sign hash encrypt build generate render ship send serve store deploy compile bundle compress
    encode format write manage host publish package parse validate lint test enforce
"""
# What they take is a set: its order says nothing.
UNORDERED = "use support depend include contain need require have accept expose know speak like own"
# What has been removed is no longer the object of these.
RELYING = "use need require support depend rely"
SUPPLYING = "add write use include put give send"
CHOOSING = "prefer choose favor favour pick"
OWNING = "own maintain lead"
NAMING = "name call"
SERVING = "use run handle manage"
# They take many things, but each thing to or from one place.
CONVEYING = "read write send talk connect receive import export"
# Done with one tool or in one place, so that a rival proves the earlier choice out of date.
EXCLUSIVE = "hash host indent bundle format"
UNCHANGING = "set read run put cut split reset"
NEVER_PASSIVE = "ran took went came wrote"
CHANGES = """
    migrate move switch replace rename upgrade downgrade bump raise lower increase decrease reduce
    change swap rewrite slip postpone relocate extend shorten cut drop update port scale
"""

# Nouns

# An attribute that holds one value at a time.
SETTINGS = """
    timeout ttl version port limit size length width interval threshold deadline status state branch
    region owner lead maintainer default level retention expiry lifetime quota budget capacity
    concurrency timezone priority delay period window cap maximum minimum license licence schedule
    frequency manager formatter runner url hostname prefix depth rate target assignee location path
    entrypoint duration retries attempts replicas workers mode backoff indentation indent encoding
    due
"""
# Those among them whose value is a name.
NAMED_SETTINGS = """
    branch region owner lead maintainer level timezone priority license licence manager formatter
    runner url hostname prefix assignee entrypoint mode encoding status state default location
"""
# Plain words that answer one question.
USUAL_ANSWERS = """
    main/master/trunk/develop/dev trace/debug/info/warn/warning/error
    low/medium/high/urgent/critical
"""
# After one of these as a key, two names are two answers, though it may take several.
ANSWERED = "command point model database framework language engine provider image compiler linter"
# Nouns that add nothing to the name beside them.
GENERIC = """
    limit size length count number level setting option variable var env endpoint file tool job
    service process task table column field flag script command library package module code step
    suite policy rule feature branch bucket
"""
# Those among the settings that may also be read off from day to day.
READINGS = "size length width duration rate depth delay level capacity frequency concurrency"
OFTEN_SEVERAL = "port url target deadline path location schedule"
# One of these in a setting's name says that there is only one, or that there are more.
SINGLING = "default current primary main preferred favourite favorite latest"
ONE_OF_MANY = "support open expose available allow accept known test other new old"
# An entity with one of these in its name holds items side by side.
COLLECTIONS = """
    list matrix multi multiple dual options alternatives examples states history log benchmark
    experiment comparison reproduce steps checklist
"""
# Things are sorted by these, so a word before one that is no noun may name a sort: a stale branch.
SORTED = "version port branch region url path status state hostname location"
# Things that are set up, and not met with: their size or rate is a setting.
CONFIGURED = """
    batch pool page heap buffer chunk cache queue sample learning polling log logging line coverage
    server app client session token upload worker schema protocol engine cluster
"""
# A subject that opens with one of these may be another one each time.
INDEFINITE = """
    a an half certain other another second third this that these those some several many most few
"""
ANY_ONE = "one another other certain previous former"
# Unlike "tested" or "affected", these pick out one version or port.
CHOSEN = "pinned required installed deployed configured expected recommended selected used"
# What follows one of these is spoken of, and not asserted.
EMBEDDING = "whether possible it_is_fine_to it_is_ok_to it_is_okay_to feel_free_to"
COUNTED = "retries attempts replicas workers approvals approval reviewers threads"
VAGUE = """
    default size length width duration rate depth level window period interval threshold target
"""
TALLIES = "retries attempts replicas workers"
STATUS = "status state"
WAITING = "blocked pending"
# A number after one of these names a thing; it measures nothing.
SERIES = """
    step phase stage session sprint week day part chapter section item task issue ticket pr bug
    option tier layer round attempt iteration milestone case scenario rule line figure table
    epic story wave batch shard worker replica test exit code error status http rfc adr q room
    build run job note entry example level plan cycle topic fact pattern question gate schritt paso
    fase
    étape etapa 第
"""
VERSIONED = "jdk node go ubuntu debian alpine next android dotnet deno gcc clang xcode"
NUMBERED_SUBJECTS = "step phase stage sprint week part task issue ticket pr bug option tier version"
COUNTS = """
    so_far progress total remaining left passing passed failing failed done completed processed
"""
# Each names a case of its own: what holds in one says nothing of another.
SCOPES = """
    production/prod/production_environment staging/staging_environment development/dev
    local/locally/laptop ci qa sandbox preview canary windows linux macos/mac/osx ios android
    frontend/front-end backend/back-end mobile desktop legacy unit integration e2e/end-to-end
    weekday/weekdays weekend/weekends internal external primary replica fallback old/former/previous
"""
SYNONYMS = """
    need/require/necessary/mandatory/required prefer/favor/favour/want/like keep/retain
    store/save/persist delete/remove/erase/purge start/launch/boot/begin create/generate
    allow/permit check/verify/validate edit/modify/touch/alter limit/cap/ceiling/quota database/db
    configuration/config/settings authentication/auth/authenticate documentation/docs/doc
    environment/env variable/var dependency/dep/deps application/app answer/reply/response/respond
    message/msg pr/pull_request/pull_requests/pull-request/prs error/exception parameter/param
    argument/arg indentation/indent kubernetes/k8s javascript/js typescript/ts send/ship/forward
    own/owner maintain/maintainer deploy/deployment expire/expiry/expiration
    timeout/time_out/times_out serially/sequentially parallel/concurrently big/large fast/quick
    begin/kick_off colour/color licence/license entrypoint/entry_point deadline/due_date
    retry/reattempt backup/back_up/backed_up format/formatter lint/linter minimum/floor
    approve/approval/sign-off encrypt/encryption rotate/rotation track/tracker
    person/people choose/pick
"""
# The right side is the left side denied.
OPPOSITES = """
    enable/turned_on/switched_on/turn_on:disable/turned_off/switched_off/turn_off
    allow:forbid/prohibit/ban/disallow/off-limits need:optional/unnecessary include:exclude/omit
    safe:unsafe support:unsupported stable:unstable/flaky available:unavailable public:private
    valid:invalid compatible:incompatible
    synchronous/synchronously:async/asynchronous/asynchronously mutable:immutable
    accept:reject/refuse prefer:dislike/hate encrypt:unencrypted active/activate:inactive/deactivate
    case-sensitive:case-insensitive nullable/null:non-nullable stateful:stateless visible:hidden
    writable:read-only/readonly track:untracked healthy:unhealthy reliable:unreliable sign:unsigned
    blocking:non-blocking
"""
# Where a piece of work stands: first the open states, then the closed ones.
OPEN_STATES = """
    blocked/stuck/on_hold in_progress/wip/ongoing/underway pending/waiting/awaiting open/unresolved
    in_review/under_review not_started/not_implemented broken failing/fails/red
    down/offline/degraded draft in_effect
"""
CLOSED_STATES = """
    resolved/fixed/solved unblocked done/complete/completed/finished/implemented merged/landed
    closed passing/passes/passed/green shipped/released approved lifted/ended
    working/restored/recovered/online/back_online/back_up_and
    cancelled/canceled/abandoned
"""
# These stay true, however long ago they came about.
ENDED = "resolved lifted unblocked"
# Which closed states end which open ones.
ENDINGS = """
    blocked/pending:unblocked/resolved/done open:resolved/closed in_progress/not_started:done
    not_started/in_progress:shipped/merged
    in_review/in_progress/open:merged broken/failing:resolved/passing/working down:working
    in_effect:lifted still_there:no_longer_there
"""
# Their last letter makes no plural.
UNINFLECTED = "https wss ftps news windows ios macos always its"
WITHDRAWALS = "removed dropped deleted gone retired decommissioned renamed replaced swapped"
ADJECTIVE_ENDINGS = "ant ent ble ive ic ous ful less safe"
RETIRED = "deprecated decommissioned retired removed dropped deleted discontinued gone shut_down"

# Values

NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
TENS = "thirty forty fifty sixty seventy eighty ninety"
UNITS: dict[str, dict[str, float]] = {
    "duration": {
        "ms/msec/millisecond/milliseconds/毫秒": 0.001,
        "s/sec/secs/second/seconds/秒/segundos/sekunden/secondes": 1,
        "m/min/mins/minute/minutes/分/minutos/minuten": 60,
        "h/hr/hrs/hour/hours/horas/stunden/heures": 3600,
        "d/day/days/天/días/dias/tage/tagen/jours": 86400,
        "wk/week/weeks": 604800,
        "month/months": 2629800,
        "year/years/yr/yrs": 31557600,
    },
    "size": {
        "byte/bytes": 1,
        "kb/kilobytes": 1e3,
        "mb/megabytes": 1e6,
        "gb/gigabytes": 1e9,
        "tb/terabytes": 1e12,
        "kib/ki": 2**10,
        "mib/mi": 2**20,
        "gib/gi": 2**30,
    },
    "percentage": {"%/percent": 1},
    "number": {"k/thousand": 1e3, "million": 1e6},
}
FREQUENCIES = {
    "half_an_hour": 1800,
    "hourly/every_hour/once_an_hour": 3600,
    "daily/every_day/each_day/once_a_day/nightly/every_night/each_night": 86400,
    "weekly/every_week/once_a_week": 604800,
    "biweekly/fortnightly/every_other_week": 1209600,
    "monthly/every_month/once_a_month": 2629800,
    "quarterly/every_quarter": 7889400,
    "yearly/annually/every_year/once_a_year": 31557600,
}
MONTHS = """
    january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sep/sept
    october/oct november/nov december/dec
"""
# One job takes one of these at a time.
RIVALS = {
    "weekday": """monday/mondays tuesday/tuesdays wednesday/wednesdays thursday/thursdays
        friday/fridays saturday/saturdays sunday/sundays""",
    "switch": "true false",
    "package manager": "npm pnpm yarn bun",
    "Python installer": "pip poetry uv pipenv conda pdm hatch pip-tools",
    "test runner": "jest vitest mocha jasmine ava karma",
    "Python test runner": "pytest unittest nose",
    "browser test tool": "playwright cypress selenium puppeteer webdriverio",
    "formatter": "black ruff yapf autopep8 flake8 pylint",
    "JavaScript formatter": "prettier biome dprint oxfmt",
    "JavaScript linter": "eslint tslint oxlint",
    "type checker": "mypy pyright pyre",
    "bundler": "webpack vite rollup esbuild parcel turbopack rspack",
    "build tool": "maven gradle bazel sbt cmake meson",
    "monorepo tool": "nx turborepo lerna",
    "CI service": """github_actions circleci jenkins travis/travis_ci gitlab_ci buildkite
        azure_pipelines teamcity""",
    "code host": "github gitlab bitbucket gitea",
    "host": """vercel netlify heroku fly.io cloudflare_pages github_pages railway aws
        gcp/google_cloud azure digitalocean hetzner cloud_run""",
    "orchestrator": "kubernetes/k8s ecs nomad docker_swarm",
    "infrastructure tool": "terraform pulumi cloudformation cdk opentofu",
    "database": """postgres/postgresql mysql mariadb sqlite mongodb/mongo dynamodb cockroachdb
        sql_server firestore cassandra""",
    "cache": "redis memcached valkey",
    "search engine": "elasticsearch opensearch meilisearch typesense algolia solr",
    "broker": "kafka rabbitmq nats sqs pulsar kinesis",
    "job queue": "celery dramatiq rq sidekiq resque bullmq huey arq",
    "ORM": "prisma drizzle typeorm sequelize knex kysely sqlalchemy peewee gorm sqlc sqlx diesel",
    "migration tool": "alembic flyway liquibase goose",
    "web framework": "django flask fastapi express fastify koa hono nestjs rails gin axum actix",
    "UI framework": "react vue svelte angular solidjs preact",
    "state library": "redux/redux_toolkit zustand mobx jotai recoil pinia vuex",
    "styling tool": "tailwind/tailwind_css styled-components css_modules sass/scss bootstrap",
    "HTTP client": "axios ky httpx aiohttp",
    "date library": "moment/moment.js dayjs/day.js date-fns luxon",
    "validator": "zod yup joi valibot",
    "docs tool": "mkdocs sphinx docusaurus vitepress hugo jekyll",
    "web server": "nginx caddy apache traefik haproxy envoy",
    "monitor": "datadog new_relic prometheus honeycomb",
    "error tracker": "sentry rollbar bugsnag",
    "tracker": "jira linear asana trello github_issues",
    "mail service": "sendgrid mailgun postmark ses resend",
    "payment service": "stripe adyen braintree paddle",
    "identity service": "auth0 okta keycloak cognito clerk",
    "hash": "bcrypt argon2/argon2id scrypt pbkdf2 md5 sha1/sha-1 sha256/sha-256 sha512/sha-512",
    "signature": "hs256 rs256 es256 eddsa",
    "API style": "graphql grpc trpc soap",
    "format": "json yaml toml xml csv plain_text parquet protobuf avro msgpack",
    "language": "python typescript javascript rust golang java kotlin ruby php c# scala elixir",
    "human language": "english german french spanish portuguese japanese chinese italian dutch",
    "naming style": "snake_case camelcase pascalcase kebab-case",
    "indentation": "tabs/tab spaces/space",
    "quotes": "single_quotes double_quotes",
    "manner": "manually/by_hand/manual automatically/automatic",
    "direction": "ascending descending",
    "side": "client-side server-side",
    "loading": "eager/eagerly lazy/lazily",
    "locking": "optimistic pessimistic",
    "letter case": "uppercase/upper-case lowercase/lower-case",
    "grammatical number": "singular plural",
    "length": "short/terse/brief/concise/succinct verbose/detailed/lengthy",
    "tone": "formal informal/casual",
    "line ending": "lf crlf",
    "time zone": "utc local_time",
    "theme": "dark_mode/dark_theme light_mode/light_theme",
    "editor": "vim neovim emacs vscode/vs_code intellij zed",
    "shell": "bash zsh fish powershell",
    "licence": "mit apache-2.0 gpl/gplv3/gpl-3.0 agpl/agpl-3.0 bsd mpl",
    "container tool": "docker podman",
}

# A project often has several of these, so a rival counts only where the job is named.
COEXISTING = "language format database host human_language broker cache shell weekday code_host"

PLACE_KINDS = "host database cache code_host"

# Where a text stands

# Under these headings nothing is asserted as true today.
SILENT_HEADINGS = """
    example examples template changelog change_log history log session_log work_log before sources
    references see_also related links next_steps open_questions table_of_contents contents
    output_format recent_changes options problem symptom symptoms
"""
# Nor under a heading or a lead-in that opens or ends with one of these.
SILENT_WORDS = """
    example examples sample samples template templates changelog history bad wrong incorrect
    anti-pattern anti-patterns antipatterns alternatives rejected superseded archived deprecated
    obsolete todo todos backlog roadmap ideas mistakes myths excuse excuses rationalizations
    previously old considered proposed future planned
"""
# A list under one of these means the opposite of what its items say.
DENYING_HEADINGS = "don't don'ts donts not nots never avoid forbidden prohibited non-goals"
# A sentence that opens with one of these cannot be read without the one before it.
LEANING = """
    It Its They Their This That These Those But However Except Unless Only Otherwise Instead Not
    Then So Or And Now Since Because Update: Correction:
"""
# Words of a title that name no subject.
PLAIN_TITLES = """
    note entry page memory wiki fact observation statement claim pair item overview summary detail
    general misc miscellaneous convention rule guideline instruction decision context index readme
    claude agent gemini skill project reference feedback important key setup old new configuration
    setting command md topic info information current first second left right earlier later one
    other b x y untitled new copy update doc standard practice alpha beta concept gotcha learning
    source side original revised rewrite bullet extra lesson learning case
"""
