//! Which request goes to which handler.

use super::{
    Cause, Problem, Reply, Workbench, carrying, example, export, inspect, jobs, kin, link, matches,
    play, review, shelf, sources, teach, tidying, version, why,
};
use serde::{Deserialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Folder,
    Library,
    Cards,
    Open,
    Restore,
    Save,
    New,
    Rename,
    Remove,
    Unremove,
    Files,
    Fetch,
    Pack,
    Import,
    Link,
    Arrive,
    Decode,
    Extract,
    Highlight,
    Inspect,
    Complete,
    Hover,
    Recipes,
    Recipe,
    Manual,
    Point,
    Tidy,
    Source,
    Edition,
    Cite,
    Begin,
    Follow,
    Export,
    Similar,
    Differences,
    Suggestions,
    Borrow,
    Play,
    Why,
    Replay,
    Example,
    Questions,
    Standings,
    Answer,
    Questionnaire,
    Answers,
}

impl Route {
    pub fn named(name: &str) -> Option<Route> {
        serde_json::from_value(name.into()).ok()
    }
}

impl Workbench {
    /// The body is JSON, or for [`Route::Decode`], [`Route::Extract`] and [`Route::Import`] the bytes of a file.
    pub fn answer(&self, route: Route, body: &[u8]) -> Result<Reply, Problem> {
        let folder = &self.folder;
        let json = match route {
            Route::Folder => shelf::folder(self),
            Route::Library => shelf::library(read(body)?)?,
            Route::Cards => shelf::cards(folder, read(body)?),
            Route::Open => shelf::open(folder, read(body)?)?,
            Route::Restore => version::restore(folder, read(body)?)?,
            Route::Save => shelf::save(folder, read(body)?)?,
            Route::New => shelf::start(folder, read(body)?)?,
            Route::Rename => tidying::rename(folder, read(body)?)?,
            Route::Remove => tidying::remove(folder, read(body)?)?,
            Route::Unremove => tidying::bring_back(folder, read(body)?)?,
            Route::Files => carrying::files(folder),
            Route::Fetch => carrying::fetch(folder, read(body)?)?,
            Route::Pack => carrying::pack(folder, read(body)?)?,
            Route::Import => carrying::import(folder, body)?,
            Route::Link => link::make(folder, read(body)?)?,
            Route::Arrive => link::arrive(folder, read(body)?)?,
            Route::Decode => shelf::decode(body)?,
            Route::Extract => shelf::extract(folder, body)?,
            Route::Highlight => inspect::highlight(read(body)?),
            Route::Inspect => inspect::inspect(self, read(body)?)?,
            Route::Complete => teach::complete(folder, read(body)?),
            Route::Hover => teach::hover(folder, read(body)?),
            Route::Recipes => teach::recipes(read(body)?),
            Route::Recipe => teach::insert(folder, read(body)?)?,
            Route::Manual => teach::manual_page(read(body)?)?,
            Route::Point => teach::point(folder, read(body)?)?,
            Route::Tidy => teach::tidy(folder, read(body)?)?,
            Route::Source => sources::add(self, read(body)?)?,
            Route::Edition => sources::choose(folder, read(body)?)?,
            Route::Cite => sources::cite(self, read(body)?)?,
            Route::Begin => return jobs::start(self, read(body)?),
            Route::Follow => jobs::follow(self, read(body)?)?,
            Route::Export => export::export(self, read(body)?)?,
            Route::Similar => kin::similar(folder, read(body)?)?,
            Route::Differences => kin::differences(folder, read(body)?)?,
            Route::Suggestions => kin::suggestions(folder, read(body)?)?,
            Route::Borrow => kin::borrow(folder, read(body)?)?,
            Route::Play => play::play(self, read(body)?)?,
            Route::Why => why::why(folder, read(body)?)?,
            Route::Replay => matches::replay(folder, read(body)?)?,
            Route::Example => example::make(folder, read(body)?)?,
            Route::Questions => review::questions(self, read(body)?)?,
            Route::Standings => review::standings(self, read(body)?)?,
            Route::Answer => review::answer(self, read(body)?)?,
            Route::Questionnaire => review::page(self, read(body)?)?,
            Route::Answers => review::take_in(self, read(body)?)?,
        };
        Ok(Reply { json, chore: None })
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|error| {
        let message = format!("the request cannot be read: {error}");
        Problem::new(Cause::Unreadable, message, "reload the page")
    })
}
