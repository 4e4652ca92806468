package words

// provinceAliases gives other names for provinces: the abbreviations of judges,
// zines and web sites, and native and modern names. A row applies on any board
// that has a province by one of the full names before its colon. The board's own
// names win over these, and a name in several rows is settled by the position.
// Plain beginnings ("Skag", "Tyrr Sea", "W Med") need no row.
const provinceAliases = `
adriatic sea: adr, ads, adriatico
aegean sea: aeg, aes, egean
albania: alb, shqiperia
ankara: ank, angora
apulia: apu, apl, puglia
armenia: arm
baltic sea: bal, bas, ostsee
barents sea: bar, barents ocean, barent sea
belgium: bel, belgique, belgie, belgien, belgian
berlin: ber
black sea: bla, blk, bls, schwarzes meer, mer noire
bohemia: boh, bohmen, boehmen, cechy, czechia
brest: bre
budapest: bud, buda pest
bulgaria: bul, bulgarien, bulgarie
burgundy: bur, bgy, burgund, bourgogne
clyde: cly
constantinople: con, cple, c'nople, istanbul, stamboul, byzantium, konstantinopel, constantinopoli
denmark: den, danmark, danemark, danish
eastern mediterranean, eastern mediterranean sea: eas, em, ems, eme, emd, emed, eastmed, med, mediterranean, mediterranean sea
edinburgh: edi, edinboro
english channel: eng, ec, ech, enc, channel, chan, la manche, manche
finland: fin, suomi, finnish
galicia: gal, galizien, galicja
gascony: gas, gascogne
greece: gre, hellas, ellada, griechenland, greek
gulf of bothnia: bot, gob, bothnia, bothnian gulf, bothnian sea, bay of bothnia, g of b, gulf of b, g bothnia, g of bothnia
gulf of lyon, gulf of lyons: lyo, gol, lyon, lyons, gulf of lyons, gulf of lyon, gulf of lion, gulf of lions, golfe du lion, g of l, gulf of l, g lyon, g lyons, g of lyon, g of lyons
helgoland bight, heligoland bight: hel, heb, hgb, helgoland, heligoland, heligoland bight, helgoland bight, bight, german bight, helgoland bay
holland: hol, netherlands, nederland, hollande, dutch
ionian sea: ion, ios, ionio
irish sea: iri, irs
kiel: kie
liverpool: lvp, lpl, lpool, l'pool, lvpl
livonia: lvn, lvo, lva, livland
london: lon, ldn, londres, londra
marseilles, marseille: mar, mrs, marseille, marseilles, marsiglia
mid atlantic ocean, mid atlantic: mao, mat, mid, atl, atlantic, atlantic ocean, m atl, m atlantic, middle atlantic
moscow: mos, moskva, moskau, mosca, moscou, москва
munich: mun, munchen, muenchen
naples: nap, napoli, neapel
north africa: naf, nora, africa, northern africa
north atlantic ocean, north atlantic: nao, nat, natl, atl, atlantic, atlantic ocean
north sea: nth, nts, nos, ns, norsea, nor sea, nordsee, mer du nord
norway: nwy, nry, norge, norwegen, norvege
norwegian sea: nwg, nrg, nws, norwsea, norway sea, nor sea
paris: par, parigi
picardy: pic, picardie
piedmont: pie, piemonte, piemont
portugal: por, portuguese
prussia: pru, preussen
rome: rom, roma
ruhr: ruh, ruhrgebiet, ruhr valley
rumania, romania: rum, romania, rumania, roumania, rumanien, roumanie
serbia: ser, srbija, servia, serbien
sevastopol: sev, sebastopol, sewastopol, севастополь
silesia: sil, schlesien, slask
skagerrak: ska, skg, skagerrak strait
smyrna: smy, izmir
spain: spa, espana, espagne, spanien, spanish
st petersburg, saint petersburg: stp, st p, st pete, st petes, st peters, st petersburg, saint petersburg, saint pete, sankt petersburg, sankt peterburg, petersburg, pete, petrograd, leningrad, spb
sweden: swe, sverige, schweden, swedish
syria: syr
trieste: tri, trst, triest
tunis: tun, tunisia, tunisie
tuscany: tus, toscana
tyrolia: tyr, tyl, trl, tyo, tyrol, tirol, tirolo
tyrrhenian sea: tys, tyn, tyh, tirreno
ukraine: ukr, ukraina, ukrayina
venice: ven, venezia, venetia, venedig
vienna: vie, wien, vienne
wales: wal, cymru, welsh
warsaw: war, warszawa, warschau, varsovie
western mediterranean, western mediterranean sea: wes, wm, wms, wme, wmd, wmed, westmed, med, mediterranean, mediterranean sea
yorkshire: yor, york, yorks
`

// powerAliases gives other names for powers, and after a semicolon adjectives.
const powerAliases = `
austria, austria hungary: austria hungary, austria, osterreich; austro hungarian
england, britain: britain, great britain, england, uk; british, english
germany: deutschland
italy: italia
turkey: ottoman empire, turkiye; ottoman
`
