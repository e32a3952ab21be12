# What a sentence in a thread does. Each is an RE2 pattern, searched for in one lower-cased sentence.
greeting:
  - '^\W*(hi|hello|hey|dear|good (morning|afternoon|evening)|greetings|welcome)\b[^.?!:]{0,30}\W*$'
  - '^\W*(你好|您好|大佬们?好?|哈喽)\PL*$'
sign_off:
  - '^\W*((best|kind|warm|with best|many) )?(regards|wishes|cheers|sincerely|best|hth)\b[,.!]?( [\w. ]{0,25})?$'
  - '^sent from my |^-- ?$|^发自我的|^-+ ?(original message|原始邮件|回复的原邮件)'
  - '^on .{5,120} wrote:$'
thanks:
  - '\b(thanks?|thank you|thankyou|thx|thnx|thnks|tysm|appreciated?|grateful)\b|谢|多謝|感激|辛苦'
moved:
  - '\bposts? (was|were|has been|have been) (split|merged|moved)\b'
yes_or_no:
  - '^\W*(yes|no|yep|nope|yeah|correct|right|true|是的?|对的?|可以的?|会的?|能|不是|不会|不能|不可以|没有|有的?)[[:punct:]。！～ ]*$'
rude:
  - '\b(fuck\w*|wtf|shit\w*|idiots?|morons?|retard\w*|rtfm|use google|google it)\b|傻[逼比bx]|脑残|智障|他妈|滚蛋'
courtesy:
  - '^\W*(ok(ay)?|great|good|nice|cool|awesome|perfect|excellent|wow|i see|got it|sure|sounds good|noted|lol)\W*$'
  - '\b(hope (this|that|it) helps|good luck|you.re welcome|you are welcome|no problem|my pleasure|glad (to|it|that|you))\b'
  - '\b(sorry|apolog\w+) for\b|^\W*(good|great|nice|interesting) (question|point|catch|idea|work|job)\W*$'
  - '\b(let (me|us) know|keep (me|us) (posted|updated)|feel free to (reopen|ask|reach))\b'
  - '^\PL*(好的?|好滴|收到|明白了?|懂了|了解|嗯+|不客气|赞|牛)\PL*$'
question:
  - '[?？]\W*$|(吗|么|嘛|呢)\PL*$|请问|想?请教|报什么错|^\W*(could|can|would|did|do|are|have) you\b|^\W*(what|which|why|how|where)( the \w+)? (is|are|do|does|did|can|version)\b[^,]*$'
request:
  - '\b(you|please|pls|able to|possible to|you to) (please |also |maybe |perhaps )?(post|share|provide|attach|upload|paste|send|describe|clarify|elaborate|explain|tell (us|me)|show (us|me)|give (us|me)|be more specific)\b[^.]{0,60}\b(logs?|data|files?|examples?|screenshots?|details?|more|steps|code|script|error|trace\w*|version|output|scene|info\w*|sample|what|how|which|link|command|config\w*|images?)\b'
  - '^\W*(please |pls )?(post|share|provide|attach|paste|describe) (the|your|a|an|some|more|full)\b'
  - '\b(need|needs|without|require) (some |a bit |any )?(more|further|additional|enough) (info\w*|details?|context)\b|\b(minimal|reproducible) (\w+ )?(example|script|code)\b'
  - '\b(cannot|can.t|couldn.t|could not|unable to|not able to) (reproduce|repro|replicate)\b|\b(follow|fill( in| out)?|use) the (issue |bug report )?template\b'
  - '\b(i|we) (do not|don.t) (quite |fully |really )?understand\b|\bnot (sure|clear) what you\b'
  - '(提供|贴|发|给|补充|上传|分享)(一?下|出|上|个)?.{0,12}(日志|报错|信息|代码|脚本|命令|截图|配置|版本|复现|log)|无法复现|复现不了|信息(不足|太少)|描述(不清|清楚)'
same_problem:
  - '\b(same|similar|this|that|the same|exact same) (exact )?(issue|problem|error|question|bug|thing|behaviou?r|situation)s? (here|too|as well|for me|on my|with me)\b'
  - '\b(i|we|i.m|i.ve|we.re|am|also)( \w+){0,3} (have|having|had|get|getting|got|see|seeing|facing|faced?|encounter\w*|experienc\w+|hit|hitting|met|meet|ran into|run into|running into|stuck with) (exactly )?(the |a |this )?(very |exact )?(same|similar|this) (exact )?(issue|problem|error|question|bug|thing|behaviou?r)'
  - '^\W*(\+ ?1|same|same here|me too|bump|up|ping|following|subscribe\w*|mark)\W*$|^\W*(\+ ?1|me too|same (here|issue|problem|error|question|for me))\b'
  - '\bany (updates?|news|progress|solutions?|luck|fix|workarounds?|ideas?|help|suggestions?|advice)\b|\b(did|have|has) (you|anyone|anybody|someone) (ever |\w+ly )?(solved?|fix(ed)?|(find|found) (a|any|the) (solution|fix|way|answer|workaround)|resolved?|figured? (it|this)|managed? to (solve|fix))\b'
  - '\bi(.m| am| would be) (also )?(very )?interested\b|\b(please|pls) help\b|\bhelp me\b'
  - '同问|同求|(同样|相同|一样|类似)的?(问题|错误|报错|情况)|我也(是|一样|遇到|碰到|出现|发现|有|想)|也(遇到|是这)|有解决|(解决|搞定|进展)了?(吗|么|嘛|没)|(怎么|如何|怎样)解决|^\PL*(顶|蹲|插眼)|求(解|助|教|大佬)|没(有)?解决'
housekeeping:
  - '\b(marked as stale|is stale|stale because|due to (inactivity|lack of)|automatically (closed|marked|locked)|no (recent )?activity|new replies are no longer|will be closed)\b'
  - '^\W*(i.m |i am |i.ll |we.re )?(closing|closed|close|re-?opening)\b[^.]{0,40}\W*$|^\W*(cc|ping|tagging|pinging|/assign)\b|\bpost (deleted|withdrawn) by author\b'
  - '\b(i|we)(.ll| will| am going to|.m going to) (\w+ )?(have a look|take a look|look into|look at|check|investigate|try|test|get back|give it a)\b|\b(looking into|working on) (it|this)\b|\blet me (check|look|try|see)\b'
  - '\b(prs?|pull requests?|contributions?)( are| is| would be)?( very| always)? welcomed?\b|\b(open|create|start|file|submit) an? (new |separate )?(issue|topic|thread|bug report)\b'
  - '长(时间|期)(未|没有?|无)(回复|活动|更新)|(自动|先|将|暂时)关闭|已关闭|来(信|件)已?收到|邮件已?收到|自动回复|休假|我们?(先|再|去|来|会)?(看|试|排查|确认)(看|试|一?下)|欢迎提?(pr|贡献)|已经?收到了?您的问题'
success:
  - '\b(worked|(does|did) (indeed|really) work|indeed works)\b([^ ]|$| (well|fine|and|after|once|thank))|\b(this|that) was enough\b'
  - '\b(that|this|it|which|suggestions?|solution|fix|approach|method|workaround|advice|tip|trick|script|everything|all)( one)?( really| totally| indeed| finally| actually| also| now| has| have| seems to have)* (worked|fixed|solved|resolved|helped|did the (trick|job)|did it)\b'
  - '\b(works?|working|runs?|running|loads?|fine|ok|good|fixed|solved)( \w+){0,2} now\b|\bnow( \w+){0,4} (works?|working|runs|loads|fine)\b'
  - '\b(works?|worked|working) (great|perfect\w*|like a charm|beautifully|wonderfully|nicely|flawlessly|for me)\b|^\W*(\w+\W+){0,3}(it|that|this) (works|is working)( (fine|well))?\W*(thank.*)?$|^\W*(worked|works|solved|fixed|resolved)\W*(thank.*|$)'
  - '\b(problem|issue|error|bug|crash|it|this)( is| was| has been| got|.s)( now| finally)? (solved|fixed|resolved|gone)\b|\b(problem|issue) (solved|fixed|resolved)\b|\b(problem|issue|error|warning)s? (went away|disappeared)\b|\b(solved|fixed|resolved|solves|fixes) (it|(the|my|this|our) (\w+ )?(problem|issue|error|crash))'
  - '\b(exactly|just) what i (needed|wanted|was (looking|after))|\b(that|this) was (it|the (problem|issue|cause))\b|\bgot (it|this|\w+ \w+) (working|to work)\b|\bsaved my (day|life)\b|\bcan confirm\b.*\b(works|fix)'
  - '解决了|已经?解决|得到解决|成功解决|问题解决|搞定了|(^|[^太不])(可以|好|行|成功|正常|跑通|跑起来|ok|没问题|不报错|能用|能跑)了|亲测(有效|可[用行以])|确实(可以|有效|是这个)|有[效用]果?(\PL|$)|管用|后.{0,12}(正常|成功)(\PL|了|$)|完美解决'
self_solved:
  - '\b(i|we)(.ve| have| just| finally| eventually| already| think i| seem to have| was able to| managed to)* (found|find|figured?|worked|sorted) (it out|out|(the|a|my) (real |actual |simple |temporary |root )?(solution|answer|problem|issue|cause|reason|fix|workaround|way|mistake|error|bug))'
  - '\b(i|we)(.ve| have| just| finally| eventually| already| was able to| managed to)* (solved?|fixed|resolved?)\b|\b(solved|fixed|resolved) (it |this |the \w+ )?(by|with|after|myself)\b|\bmanaged to fix\b'
  - '\b(turns|turned) out\b|\b(my|our) (own )?(mistake|bad|fault)\b|\bnever ?mind\b|\banswer(ing)? (to )?my(self| own)\b|(^|\bthe )(problem|issue|cause|reason|solution|fix|culprit) was\b|\bfor (future reference|(anyone|anybody|those|others) (else )?(who|with|having|facing))\b|\bfigured it out\b|^\W*found (it|the \w+)\b'
  - '找到(了)?(问题|原因|解决)|(原因|问题)找到了|(后来|最后|最终|结果)发现|原来是|是我(自己)?(的|没|把|搞|弄|写)|我(自己|已经?)?解决了|解决(方法|办法|方案)(是|如下|[:：])|已经?解决了?[，,：:].{6}'
own_action:
  - '(^|\b(i|we)(.ve| have| had| just| simply| also| then| finally)* )\W*((un|re-?)?installed|(up|down)graded|updated|changed|deleted|removed|added|set|switched|replaced|disabled|enabled|used|moved|renamed|restarted|commented|rebuilt|converted|had to|needed to|forgot|ended up)\b|\b(by|after) \w+ing\b|^\W*((un|re-?)?installing|(up|down)grading|updating|changing|deleting|removing|adding|setting|switching|using|disabling)\b'
  - '把.{1,40}(改|换|降|升|删|设|关)|改[成为用]|换[成用了]|[升降]级|降[低到]|重装|重新安装|设置[为成了]|加[上了]|去掉|删[除掉了]|注释|更新[到了]|关[闭掉]'
doubt:
  - '^\W*(but|however|unfortunately|yet)\b.*(\bnot?\b|n.t\b|fail|error|crash|problem|issue)|\balmo+st\b|\b(how|why) it (worked|didn.t work|did not work)\b|\bworked (fine|well) (with|on|in|for) (\d|version|the (old|prev)|other)|\b(previous|old) \w+ worked\b'
  - '^(但是?|不过|可是).*(不|没|错|失败|问题)'
unsure:
  - '\b(works?|worked|working|fine|gone|fixed|solved)\b.{0,80}\b(but|except|however|while|whereas)\b.{0,60}(\bnot\b|\bnothing\b|n.t\b|fail|error|crash)'
  - '\b(if|whether|hope|hopefully|until|once|should|would|might|may|will|could) (\w+ ){0,4}(work(s|ed)?|fix(ed|es)?|solve[sd]?|resolve[sd]?|help(s|ed)?|gone)\b|\b(worked|works|working)( \w+){0,2} (before|previously|earlier|yesterday|until)\b|\bused to work\b|\b(always|never|previously) worked\b|\b(un|not )success|\bonly works?\b'
  - '(如果|要是|希望|等|是否|应该).{0,10}(解决|可以|成功|好)|(之前|以前|原来|本来).{0,8}(可以|正常|好的)'
failure:
  - '\bstill (\w+ ){0,2}(fail\w*|crash\w*|hangs?|broken|occur\w*|happen\w*|persist\w*|there|not|no|can.?t|cannot|doesn.?t|don.t|won.t|isn.t|unable|get\w*|got|hav(e|ing)|has|see\w*|gives?|shows?|throws?|raises?|stuck|same|exists?|errors?|oom|facing|encounter\w*)\b'
  - '\b(did ?n.?t|does ?n.?t|do ?n.?t|did not|does not|do not|not|never|won.t|isn.t|hasn.t|haven.t|neither|none of \w+|nothing)( \w+){0,2} (work|works|worked|working|help|helps|helped|fix|fixed|solve|solved|resolve|resolved|change anything)\b'
  - '\b(no|without( any)?) (luck|success|effect|change|difference|avail|improvement)\b|\b(problem|issue|error|crash)s? (still )?(persist|remain)|\b(same|identical) (error|problem|issue|result|crash|thing)\b|\b(already|also) tried\b|\btried\b.{0,80}\bbut\b|\b(error|problem|issue|crash) (is|came|comes) back\b|\bspoke too soon\b'
  - '\bbut (it |this |that |i |now |then )*(fails?|failed|crash\w*|can.?t|cannot|get an error|got an error)\b'
  - '(还是|仍然?|依然|依旧|还会|照样).{0,6}(不|没|报|错|失败|一样|这样|这个|oom|有问题|无法|卡|出现|会|存在)|不行|不管用|不起作用|没有?(用|效果?|解决|作用|成功)|[无未]效|未(能)?解决|试[过了].{0,20}(但|也不|都不)|一样的(错|报错|问题)|但是?会'
new_question:
  - '\b(another|one more|second|other|new|further|different|related|additional|last|follow.?up) (\w+ )?(questions?|issue|problem|thing|note|query)\b|\b(also|additionally|by the way|btw)\b.*\?|\bnow i (want|need|would like)\b|\bnext step\b|\b(a new|a different|another) error\b'
  - '(另外|还有|再问|另一|顺便).{0,8}(问题|请教|想问|请问)|另外|新的(报?错|问题)|这次.{0,6}错'
advice:
  - '^\W*(\d+\W+)?((please|just|then|first|also|so|or|and|maybe|perhaps|simply|now|instead|otherwise|alternatively|yes|no)\W+)*(try|use|set|run|install|reinstall|uninstall|update|upgrade|downgrade|add|remove|delete|change|replace|switch|check|make sure|ensure|enable|disable|turn|click|go to|open|select|choose|call|pass|see|read|follow|download|restart|increase|decrease|reduce|lower|convert|export|load|create|put|move|copy|specify|apply|build|rebuild|pull|comment out|avoid|don.t|do not|refer|look|have a look|take a look)\b'
  - '\byou(.ll| will| may| might| would|.d| just| also| only| probably| first| then)* (can|could|should|must|need|have to|want to|may|might|.d better)\b|\b(i|we)(.d| would)? (\w+ )?(recommend|suggest|advise)\b|\b(try|trying) (to|using|setting|with|the|again|it)\b'
  - '\b(the|a|one|another) (\w+ )?(fix|solution|workaround|trick|way|option) (is|would|was|for)\b|\bto (fix|solve|avoid|work around|resolve)\b|\binstead\b|\b(needs? to|has to|must|should|can) be \w+|\b(simplest|easiest|best) (\w+ )?(is|would)\b|\bmake sure\b|\b(should|may|might) help\b|\bplease (try|use|update|upgrade|install|check|see|refer)\b'
  - '\b(pip3?|conda|apt|apt-get|brew) (install|uninstall)\b|\b(upgrad|downgrad|reinstall)(e|ed|ing)\b|\b(by|after) (\w+ing)\b'
  - '试试|试一?下|尝试|建议|请(使用|用|先|更新|升级|参考|检查|安装|将|把|设置|查看|阅读|确保)|需要|应该(用|使用|改|把|设|加|先)|必须|可以(通过|使用|用|参考|在|把|将|设|试|直接|先|看)|即可|就(可以|行|好|能)|改[成为用]|换[成用]|设[置为成]|加上|添加|增加|去掉|删[除掉]|升级|降级|降[低到]|更新|重装|重新安装|参[考见照]|使用|指定|开启|启用|关闭|关掉|调[大小低高]|减[小少]|^用|不要|只能|更换|通过'
suggestion:
  - '^\W*(@\S+\W+)?(have|did|could|can|would) you (\w+ )?(tried|try|considered|consider|looked|look|checked|check|change|set|forg[eo]t\w*|install\w*|update\w*|upgrade\w*|enable\w*|use)\b|\b(does|would) it (help|work) if\b|^\W*(what|how) about\b|\bwhy (don.t you|not)\b|\b(maybe|perhaps) you\b|^\W*(maybe|perhaps)\b'
  - '试(过|试|一?下)|是不是(没|忘)|有没有(试|设置|安装|加)'
explanation:
  - '\b(because|caused by|due to|the (problem|issue|reason|cause|error) (is|was|means)|that.s why|this (means|happens|is (expected|normal|intended|a (known )?(bug|issue|limitation)))|known (bug|issue|limitation)|by design|most likely|probably|it seems|looks like|requires?|only (supports?|works?))\b'
  - '\b(not|n.t|no longer) (yet |currently )?(supported|support|possible|implemented|available|compatible)\b|\b(deprecated|incompatible|was (removed|renamed))\b'
  - '因为|由于|原因|导致|不支持|暂不|不兼容|[只仅]支持|正常(的|现象)|是正常|版本(太|过|问题|不)|可能是|已经?支持'
fixed:
  - '\b(fixed|resolved|addressed|solved|added|implemented|supported|merged) (now|in|by|with|via|on|already)\b|\b(been|is|was|be|now|already|just|i.ve|i have|we.ve|we have) (now |already )?(fixed|merged)\b|^\W*(fixed|done)\W*$|\b(pushed|submitted|merged|committed) a fix\b'
  - '已经?(修复|修正|合并|合入)|修复了'
duplicate:
  - '\b(duplicated?|dupe?) (of|with|to)\b|\b(a|is|as|possible) duplicate\b|^\W*(duplicated?|dupe?)\b|\bsame (issue |problem |question )?as\b|\b(already|been) (answered|discussed|reported|asked) (in|here|at)\b|\btracked in\b'
  - '重复|^同\s*(#|http)|(问题|情况)同\s*(#|http)'
announcement:
  - '\bwe(.ve| have)?( just| now| recently)? (added|released|published|introduced|launched|implemented)\b|\b(happy|pleased|excited|glad|proud|like) to (announce|introduce|present)\b'
  - '\bnew\b.{0,90}\b(is|are|has been|have been|was|were) (now |just )?(added|released|available|introduced)\b|\b(is|are) now available\b|\b(this|the following) (video )?(tutorial|guide|post) (explains|shows|describes|covers|teaches)\b|\bthis is a (quick |short )?summary of\b'
  - '^\W*new( [\w-]+){0,3} (features?|modules?|extensions?|releases?|tutorials?|effects?|plugins?|tools?)( for|:| -)'
  - '我们.{0,8}(发布|新增|推出|上线)了|现已(支持|发布|上线)|正式发布|本(文|教程)(介绍|将|总结)'
asks:
  - '\b(how (do|to|can|should|would)|why (is|does|do|am|did)|is (there|it possible)|any(one|body)|help|errors?|exception|traceback|fail\w*|crash\w*|can.?t|cannot|unable|not work\w*|doesn.?t work|stuck|hangs?|out of memory|oom|nan|problem|issue)\b|[a-z](error|exception)\b'
  - '怎么|怎样|如何|请问|请教|为什么|为啥|有没有|能不能|能否|是否|求助|报错|出错|错误|失败|无法|不能|卡住|崩溃|问题|不了|不够|溢出'
